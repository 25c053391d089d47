//! Parts that several screens use.

pub mod copy;
pub mod dialog;
pub mod form;
pub mod icons;
pub mod toast;
pub mod viewport;
pub mod widgets;
