//! The organiser's Markdown, without anything that could run or be fetched.

use askama::Template;
use pulldown_cmark::{Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

#[derive(Template)]
#[template(source = r#"<div class="prose">{{ self.0|safe }}</div>"#, ext = "html")]
pub(in crate::report) struct Markdown(String);

impl Markdown {
    /// HTML is shown as text, and a picture becomes a link to it.
    pub fn of(text: &str) -> Self {
        // The page has its own `h1`.
        let lowered = |level: HeadingLevel| HeadingLevel::try_from(level as usize + 1).unwrap_or(level);
        let events =
            Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH).map(|event| {
                match event {
                    Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
                    Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
                    Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
                    Event::Start(
                        Tag::Link { link_type, dest_url, title, id }
                        | Tag::Image { link_type, dest_url, title, id },
                    ) => {
                        let dest_url = if link_type == LinkType::Email || is_safe(&dest_url) {
                            dest_url
                        } else {
                            "#".into()
                        };
                        Event::Start(Tag::Link { link_type, dest_url, title, id })
                    }
                    Event::End(TagEnd::Image) => Event::End(TagEnd::Link),
                    Event::Start(Tag::Heading { level, id, classes, attrs }) => {
                        Event::Start(Tag::Heading { level: lowered(level), id, classes, attrs })
                    }
                    Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(lowered(level))),
                    // An alignment would be a `style`, which the site's policy forbids.
                    Event::Start(Tag::Table(_)) => Event::Start(Tag::Table(Vec::new())),
                    other => other,
                }
            });
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events);
        Self(html)
    }
}

/// A page on the web, an e-mail address, or a place in this site.
fn is_safe(url: &str) -> bool {
    url.split_once(':')
        .is_none_or(|(scheme, _)| ["http", "https", "mailto"].contains(&&*scheme.to_ascii_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_stays_text_and_only_plain_links_lead_anywhere() {
        let text = "# Rules\n<script>a()</script>\n\n*Hi* <img src=x onerror=a()> [a](JavaScript:a()) [b](java&#x09;script:a()) \
            ![c](data:text/html,x) <javascript:a()> [d](https://example.org/\"onclick=a())";
        let Markdown(html) = Markdown::of(text);
        assert!(html.starts_with("<h2>Rules</h2>") && html.contains("<em>Hi</em> &lt;img"), "{html}");
        assert!(!html.contains("<script") && !html.contains("<img"), "{html}");
        let targets =
            Vec::from_iter(html.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()));
        assert_eq!(targets, ["#", "#", "#", "#", "https://example.org/%22onclick=a()"]);
    }
}
