//! What the page, its worker and the server must agree on.
