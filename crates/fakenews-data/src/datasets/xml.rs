use std::collections::HashMap;
use std::error::Error;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

/// The text directly inside each child of the root element, by the child's name.
pub(super) fn fields(xml: &str) -> Result<HashMap<String, String>, Box<dyn Error>> {
    let mut reader = Reader::from_str(xml);
    let mut fields = HashMap::<String, String>::new();
    let mut open = Vec::new();
    loop {
        let text = match reader.read_event()? {
            Event::Start(tag) => {
                open.push(tag.local_name().as_ref().to_owned());
                continue;
            }
            Event::End(_) => {
                open.pop();
                continue;
            }
            Event::Text(text) => text.into_inner(),
            Event::CData(text) => text.into_inner(),
            Event::GeneralRef(name) => {
                unescape(&format!("&{};", name.into_inner()))?.into_owned().into()
            }
            Event::Eof if open.is_empty() => return Ok(fields),
            Event::Eof => return Err("the file ends inside an element".into()),
            _ => continue,
        };
        if let [_, field] = &open[..] {
            fields.entry(field.clone()).or_default().push_str(&text);
        }
    }
}
