//! Parts that several screens use.

pub mod copy;
pub mod dialog;
pub mod form;
pub mod icons;
pub mod setup_form;
pub mod toast;
pub mod viewport;
pub mod widgets;
