/// Where a league's site has its rules for practice. A starter has an `event.toml` of its own.
pub const PRACTICE_FILE: &str = "league.toml";

pub struct Asset {
    pub path: &'static str,
    pub media_type: &'static str,
    pub text: &'static str,
}

macro_rules! asset {
    ($name:literal, $media_type:literal) => {
        Asset {
            path: concat!("assets/", $name),
            media_type: concat!($media_type, "; charset=utf-8"),
            text: include_str!(concat!("../../assets/site/", $name)),
        }
    };
}

pub const ASSETS: [Asset; 11] = [
    asset!("site.css", "text/css"),
    asset!("charts.css", "text/css"),
    asset!("replayer.css", "text/css"),
    asset!("watch.css", "text/css"),
    asset!("league.css", "text/css"),
    asset!("site.js", "text/javascript"),
    asset!("replayer.js", "text/javascript"),
    asset!("table.js", "text/javascript"),
    asset!("watch.js", "text/javascript"),
    asset!("account.js", "text/javascript"),
    asset!("icon.svg", "image/svg+xml"),
];
