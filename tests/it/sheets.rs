//! What each sheet shows of goals and several foods.
