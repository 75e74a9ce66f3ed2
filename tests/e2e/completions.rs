//! `arena completions`.

use crate::support::Scratch;

#[test]
fn bash_completes_commands_and_flags_under_the_programs_own_name() {
    let offered = |program: &str, words: &str| {
        let script = format!(
            r#"ln -s "$ARENA" {program}; eval "$(./{program} completions bash)"
            COMP_WORDS=({program} {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            completer=$(complete -p {program} | sed 's/.*-F \([^ ]*\).*/\1/')
            $completer {program} "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"; echo "${{COMPREPLY[*]}}""#
        );
        Scratch::new().shell(&script).succeeded().stdout
    };
    for program in ["arena", "my-arena"] {
        assert_eq!(offered(program, "comp"), "compare completions\n");
        assert_eq!(offered(program, "run --sh"), "--shard\n");
        assert_eq!(offered(program, "league night --js"), "--json\n");
    }
}

#[test]
fn every_shell_has_a_script() {
    let scratch = Scratch::new();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let report = scratch.arena(&["completions", shell, "--json"]).succeeded().json();
        assert!(report["shell"] == shell && report["script"].as_str().unwrap().contains("shard"));
    }
    scratch.arena(&["completions", "dos"]).refused("possible values: bash");
}
