//! The memory limits that Slurm, systemd and containers set, in cgroups made of ordinary files.
#![cfg(target_os = "linux")]

use crate::support::Scratch;

const EVENT: &str =
    "games = 2\nlimits = { memory_mb = 200 }\nentrants = [{ bot = 'rock' }, { bot = 'all-in' }]";
/// In a mount namespace of its own, the shell replaces what the kernel says of it, and becomes the arena.
const WITH_OWN_CGROUP: &str =
    "mount --bind cgroup /proc/$$/cgroup && mount --bind mountinfo /proc/$$/mountinfo && exec \"$@\"";

#[test]
#[ignore = "needs unshare"]
fn the_lowest_limit_above_the_process_decides_how_many_games_play_at_once() {
    let versions = [
        ("0::", "cgroup2 cgroup2 rw", "memory.max", "memory.current", "max"),
        (
            "4:memory:",
            "cgroup cgroup rw,memory",
            "memory.limit_in_bytes",
            "memory.usage_in_bytes",
            "9223372036854771712",
        ),
    ];
    for (hierarchy, file_system, limit_file, usage_file, unlimited) in versions {
        let scratch = Scratch::new();
        let run =
            |command: &str| scratch.shell(&format!("unshare -rm sh -c '{WITH_OWN_CGROUP}' sh {command}"));
        scratch.write("event.toml", EVENT);
        scratch.write("cgroup", format!("{hierarchy}/slurm/job/task\n"));
        let mount_point = scratch.path("cgroups");
        scratch.write("mountinfo", format!("40 36 0:36 / {} rw - {file_system}\n", mount_point.display()));
        let limits = [
            ("", unlimited),
            ("slurm", "943718400"),
            ("slurm/job", "314572800"),
            ("slurm/job/task", unlimited),
        ];
        for (group, limit) in limits {
            scratch.write(&format!("cgroups/{group}/{limit_file}"), limit);
            scratch.write(&format!("cgroups/{group}/{usage_file}"), "0");
            scratch.write(&format!("cgroups/{group}/memory.stat"), "anon 0\ntotal_rss 0\n");
        }
        let notes = run("$ARENA run event.toml --jobs 2").succeeded().stderr;
        assert!(
            notes.contains("this machine has 300 MB; 1 game will be played at a time"),
            "{hierarchy} {notes}"
        );
    }
}
