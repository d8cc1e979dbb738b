//! How a request and its reply become bytes.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const ONE_BUILD: &str = "the sender and the receiver come from one build";

/// Each request is a type of its own, so a bundle holds the code of only those that it uses.
pub trait Request: Serialize + DeserializeOwned {
    /// The enum of everything that its receiver answers.
    type Kind: Serialize;
    const KIND: Self::Kind;
    type Reply: Serialize + DeserializeOwned;
}

/// Takes a table of `Request => Reply`. It implements [`Request`] for each row, and declares an
/// enum `Kind` with a variant for each.
macro_rules! requests {
    ($($(#[$condition:meta])? $request:ident => $reply:ty,)*) => {
        /// Which request a message holds.
        #[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
        pub enum Kind {
            $($request,)*
        }

        $(
            $(#[$condition])?
            impl $crate::Request for $request {
                type Kind = Kind;
                const KIND: Kind = Kind::$request;
                type Reply = $reply;
            }
        )*
    };
}
pub(crate) use requests;

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("every message can be written")
}

pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> T {
    postcard::from_bytes(bytes).expect(ONE_BUILD)
}

/// Gives the bytes that [`Incoming`] reads.
pub fn encode_request<R: Request>(request: &R) -> Vec<u8> {
    encode(&(R::KIND, request))
}

/// A request that has arrived. Match on its kind, and answer it as that type.
pub struct Incoming<'a, Kind> {
    pub kind: Kind,
    body: &'a [u8],
}

impl<'a, Kind: DeserializeOwned + PartialEq> Incoming<'a, Kind> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let (kind, body) = postcard::take_from_bytes(bytes).expect(ONE_BUILD);
        Self { kind, body }
    }

    pub fn read<R: Request<Kind = Kind>>(&self) -> R {
        assert!(self.kind == R::KIND, "a request was read as another kind");
        decode(self.body)
    }

    /// Gives the bytes of the reply.
    pub fn answer<R: Request<Kind = Kind>>(&self, handle: impl FnOnce(R) -> R::Reply) -> Vec<u8> {
        encode(&handle(self.read()))
    }
}
