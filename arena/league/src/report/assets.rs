/// Where a league's site has its event file.
pub const EVENT_FILE: &str = "event.toml";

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

pub const ASSETS: [Asset; 7] = [
    asset!("site.css", "text/css"),
    asset!("charts.css", "text/css"),
    asset!("replayer.css", "text/css"),
    asset!("site.js", "text/javascript"),
    asset!("replayer.js", "text/javascript"),
    asset!("enter.js", "text/javascript"),
    asset!("icon.svg", "image/svg+xml"),
];
