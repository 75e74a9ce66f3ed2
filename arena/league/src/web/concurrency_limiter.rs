//! A limit on how many may do something at once, in all and each.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError};

pub(super) struct ConcurrencyLimiter<K> {
    held: PermitCounts<K>,
    most_each: usize,
    most_in_all: usize,
}

/// One place under the limit, which is given back when it is dropped.
pub(super) struct Permit<K: Eq + Hash> {
    held: PermitCounts<K>,
    holder: K,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum LimitReached {
    ToThisHolder,
    ToAll,
}

/// How many there are in all, and how many each holder has.
type PermitCounts<K> = Arc<Mutex<(usize, HashMap<K, usize>)>>;

impl<K: Clone + Eq + Hash> ConcurrencyLimiter<K> {
    pub fn new(most_each: usize, most_in_all: usize) -> Self {
        Self { held: Arc::new(Mutex::new((0, HashMap::new()))), most_each, most_in_all }
    }

    pub fn take(&self, holder: K) -> Result<Permit<K>, LimitReached> {
        let (in_all, each) = &mut *self.held.lock().unwrap_or_else(PoisonError::into_inner);
        if each.get(&holder).is_some_and(|&count| count >= self.most_each) {
            return Err(LimitReached::ToThisHolder);
        } else if *in_all >= self.most_in_all {
            return Err(LimitReached::ToAll);
        }
        *in_all += 1;
        *each.entry(holder.clone()).or_default() += 1;
        Ok(Permit { held: self.held.clone(), holder })
    }
}

impl<K: Eq + Hash> Drop for Permit<K> {
    fn drop(&mut self) {
        let (in_all, each) = &mut *self.held.lock().unwrap_or_else(PoisonError::into_inner);
        *in_all -= 1;
        match each.get_mut(&self.holder) {
            Some(count @ 2..) => *count -= 1,
            _ => drop(each.remove(&self.holder)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_limits_hold_until_a_permit_is_dropped() {
        let limiter = ConcurrencyLimiter::new(2, 3);
        let [first, second, _third] = ["ann", "ann", "bo"].map(|holder| limiter.take(holder).ok().unwrap());
        assert_eq!(
            ["ann", "cy"].map(|holder| limiter.take(holder).err()),
            [Some(LimitReached::ToThisHolder), Some(LimitReached::ToAll)]
        );
        drop((first, second));
        assert!(["ann", "ann"].map(|holder| limiter.take(holder)).iter().all(Result::is_ok));
    }
}
