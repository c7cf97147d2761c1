//! Choices that are written as words in sheets, flags and JSON.

/// A closed set of values, each with one name that never changes.
pub trait Named: Copy + PartialEq + Send + Sync + 'static {
    /// Every value, in the order they are offered.
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    /// The value with this name, in any letter case.
    fn from_name(name: &str) -> Option<Self> {
        let mut values = Self::ALL.iter().copied();
        values.find(|value| value.name().eq_ignore_ascii_case(name))
    }

    fn names() -> Vec<&'static str> {
        Self::ALL.iter().map(|value| value.name()).collect()
    }
}

impl Named for bool {
    const ALL: &'static [Self] = &[true, false];

    fn name(self) -> &'static str {
        if self { "yes" } else { "no" }
    }
}

/// Declares an enum with its names, and implements [`Named`] and `Display` for it.
macro_rules! named_enum {
    ($(#[$meta:meta])* pub enum $type:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum $type {
            $($(#[$doc])* $variant,)+
        }

        impl $crate::game::Named for $type {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::game::Named::name(*self))
            }
        }
    };
}
pub(crate) use named_enum;
