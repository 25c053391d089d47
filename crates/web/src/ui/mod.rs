//! Parts that several screens use.

pub mod appearance;
pub mod choices;
pub mod copy;
pub mod dialog;
mod exclusive;
pub mod form;
pub mod icons;
pub mod layout;
pub mod qr;
pub mod save;
pub mod screen;
pub mod setup_form;
pub mod toast;
pub mod viewport;
pub mod widgets;
