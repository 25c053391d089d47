//! Code that is fetched on first use. `crates/bundle` moves what only a part's entries reach into a file of its own.

// A part's functions are reached by address, so that the linker sees no call from the core.
#![allow(unsafe_code)]

use crate::browser::{console, spawn};
use crate::text;
use crate::ui::toast;
use js_sys::Promise;
use std::mem::transmute;
use std::pin::Pin;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// Fetches a part if need be, then calls a function in it, with up to four arguments.
///
/// `lazy!(settings, settings::open).await` calls a plain function, and `lazy!(history, async history::open, &key).await`
/// runs an `async` one to its end. Both give `None`, and tell the player, if the part cannot be fetched. Any number of
/// entries may name the same part. A function that the core also calls directly stays in the core.
macro_rules! lazy {
    ($part:ident, async $function:path $(, $argument:expr)* $(,)?) => {
        lazy!(@call $part, call_async, address_async, $function, ($($argument,)*))
    };
    ($part:ident, $function:path $(, $argument:expr)* $(,)?) => {
        lazy!(@call $part, call, address, $function, ($($argument,)*))
    };
    (@call $part:ident, $call:ident, $address:ident, $function:path, $arguments:expr) => {{
        #[allow(unsafe_code)]
        let called = {
            #[cfg_attr(target_family = "wasm", unsafe(export_name = lazy!(@symbol $part, "export")))]
            extern "C" fn entry() -> *const () {
                $crate::parts::$address($function)
            }
            #[cfg(target_family = "wasm")]
            #[link(wasm_import_module = "__wasm_split_placeholder__")]
            unsafe extern "C" {
                #[link_name = lazy!(@symbol $part, "import")]
                safe fn linked() -> *const ();
            }
            #[cfg(not(target_family = "wasm"))]
            use entry as linked;
            // The splitter redirects calls of the import, but not its address.
            $crate::parts::$call(stringify!($part), || linked(), $function, $arguments)
        };
        called
    }};
    // The splitter pairs an import with an export by 32 hex digits, which `crates/bundle` puts in place of the `?`s.
    (@symbol $part:ident, $side:literal) => {
        concat!(
            "__wasm_split_00", stringify!($part), "00_", $side, "_????????????????????????????????",
            module_path!(), ":", line!(), ":", column!(), ";"
        )
    };
}

// In `boot.js`.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = geziParts, js_name = load)]
    fn load_part(name: &str) -> Promise;
    #[wasm_bindgen(js_namespace = geziParts, js_name = loadAll)]
    pub fn load_all();
}

/// Runs a [`lazy!`] call that nobody waits for. It starts after the caller has returned, so outside any screen's work.
pub fn start(call: impl Future<Output = Option<()>> + 'static) {
    spawn(async {
        call.await;
    });
}

/// A function that takes its arguments as a tuple.
pub trait Entry<A> {
    type Output;
    fn enter(self, arguments: A) -> Self::Output;
}

macro_rules! entries {
    ($(($($name:ident: $kind:ident),*))*) => {$(
        impl<F: FnOnce($($kind),*) -> R, R, $($kind),*> Entry<($($kind,)*)> for F {
            type Output = R;
            fn enter(self, ($($name,)*): ($($kind,)*)) -> R {
                self($($name),*)
            }
        }
    )*};
}

entries!(() (a: A) (a: A, b: B) (a: A, b: B, c: C) (a: A, b: B, c: C, d: D));

/// Gives the address of an entry, once its part has loaded.
type Locator = fn() -> *const ();
/// The box keeps the code that polls and drops a future inside the part.
type Task<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

pub fn address<F: Entry<A>, A>(_: F) -> *const () {
    F::enter as fn(F, A) -> F::Output as *const ()
}

pub fn address_async<'a, F: Entry<A, Output: Future<Output = T> + 'a>, A, T>(_: F) -> *const () {
    let boxed: fn(F, A) -> Task<'a, T> = |function, arguments| Box::pin(function.enter(arguments));
    boxed as *const ()
}

/// For [`lazy!`] alone: `locator` must give the [`address`] of `function`.
pub async fn call<F: Entry<A>, A>(part: &str, locator: Locator, function: F, arguments: A) -> Option<F::Output> {
    load(part).await?;
    // SAFETY: the part has loaded, and `address` made the pointer from this type.
    let enter = unsafe { transmute::<*const (), fn(F, A) -> F::Output>(locator()) };
    Some(enter(function, arguments))
}

/// For [`lazy!`] alone: `locator` must give the [`address_async`] of `function`.
pub async fn call_async<'a, F: Entry<A, Output: Future<Output = T> + 'a>, A, T>(
    part: &str,
    locator: Locator,
    function: F,
    arguments: A,
) -> Option<T> {
    load(part).await?;
    // SAFETY: the part has loaded, and `address_async` made the pointer from this type.
    let enter = unsafe { transmute::<*const (), fn(F, A) -> Task<'a, T>>(locator()) };
    Some(enter(function, arguments).await)
}

/// Says whether a part has arrived, without a word to the player. For work that they did not ask for.
pub async fn fetch(part: &str) -> bool {
    JsFuture::from(load_part(part))
        .await
        .map_err(|cause| console::warn(&["the part ", part, " did not load"].concat(), cause))
        .is_ok()
}

async fn load(part: &str) -> Option<()> {
    if cfg!(target_family = "wasm") {
        if !fetch(part).await {
            toast::warn(text::part_failed());
            return None;
        }
        toast::withdraw(text::part_failed());
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::task::{Context, Poll, Waker};

    fn poll<T>(call: impl Future<Output = T>) -> Poll<T> {
        pin!(call).poll(&mut Context::from_waker(Waker::noop()))
    }

    async fn join(first: &str, second: String) -> String {
        [first, &second].concat()
    }

    #[test]
    fn an_entry_takes_its_arguments_and_gives_its_result() {
        let first = String::from("a");
        assert_eq!(poll(lazy!(test, str::repeat, &first, 3)), Poll::Ready(Some("aaa".into())));
        assert_eq!(poll(lazy!(test, async join, &first, "b".into())), Poll::Ready(Some("ab".into())));
    }
}
