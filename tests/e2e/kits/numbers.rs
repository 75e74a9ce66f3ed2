//! The C kit's own reading of numbers.

use holdem_sdk::Rng;

use super::starter;

const MAIN: &str = r#"#include <stdio.h>
#include <string.h>
#include "holdem/internal.h"
int main(void) {
    for (char line[99]; fgets(line, sizeof line, stdin);) {
        double number = holdem_json_double(line);
        unsigned long long bits;
        memcpy(&bits, &number, sizeof bits);
        printf("%llu\n", bits);
    }
}"#;

#[test]
fn c_reads_every_share_to_the_last_bit() {
    let mut rng = Rng::new(1);
    let mut shares = vec![0.0, 1.0, 0.5, 1e-7, 1.5e-9, 12.5, 1.0 - f64::EPSILON / 2.0];
    for _ in 0..100_000 {
        let samples = 1 + rng.below(1_000_000);
        let most = 1 + rng.below(samples);
        shares.push(rng.below(most) as f64 / samples as f64);
    }
    let scratch = starter("c");
    scratch.write("my bot/main.c", MAIN);
    scratch.write(
        "shares",
        shares.iter().map(|&share| format!("{},\n", serde_json::json!(share))).collect::<String>(),
    );
    let read =
        scratch.shell("cd 'my bot' && cc -O2 main.c holdem/json.c && ./a.out < ../shares").succeeded().stdout;
    assert_eq!(read.lines().count(), shares.len());
    for (bits, share) in read.lines().zip(shares) {
        assert_eq!(f64::from_bits(bits.parse().unwrap()), share);
    }
}
