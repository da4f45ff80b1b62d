//! The names that could finish what is being typed.

use super::{
    source::{code_and_comment, is_in_a_name, is_in_code, name_before},
    vocabulary::words_for,
};
use crate::sim::{Rule, Schema};

const OFFERS_MAX: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    /// With its arguments, if it is a function.
    pub signature: String,
    pub help: String,
}

impl Offer {
    /// What is put into the text: a function comes with its opening bracket.
    pub fn text(&self) -> &str {
        match self.signature.find('(') {
            Some(bracket) if !self.signature.ends_with("()") => &self.signature[..=bracket],
            _ => &self.signature,
        }
    }

    fn name(&self) -> &str {
        self.signature.split('(').next().unwrap_or_default()
    }
}

/// For the name that ends at `cursor`. The script's own names come first.
pub fn offers(text: &str, cursor: usize, game: &Schema, rule: &Rule) -> Vec<Offer> {
    let typed = name_before(text, cursor);
    let before = text[..cursor - typed.len()].trim_end();
    let is_new_name = ["let", "const", "fn", "for"].contains(&name_before(before, before.len()));
    if typed.len() < 2
        || is_new_name
        || !is_in_code(text, cursor)
        || text[cursor..].starts_with(is_in_a_name)
    {
        return Vec::new();
    }
    let offer =
        |signature: &str, help: &str| Offer { signature: signature.into(), help: help.into() };
    let mut all = own_names(text);
    all.extend(rule.inputs.iter().map(|input| offer(input.name, input.meaning)));
    all.extend(words_for(rule).map(|word| offer(word.signature, word.help)));
    all.extend(
        game.constants.values().map(|constant| offer(constant.id.name(), &constant.meaning)),
    );

    let mut offers: Vec<Offer> = Vec::new();
    for each in all {
        let fits = each.name().to_lowercase().starts_with(&typed.to_lowercase());
        if fits && offers.iter().all(|other| other.name() != each.name()) {
            offers.push(each);
        }
    }
    // A name that is whole needs no list under it.
    if offers.iter().any(|each| each.signature == typed) {
        offers.clear();
    }
    offers.truncate(OFFERS_MAX);
    offers
}

/// They are read from the text, as that seldom compiles while a name is half typed.
fn own_names(text: &str) -> Vec<Offer> {
    let mut names = Vec::new();
    for (code, comment) in text.lines().map(code_and_comment) {
        let Some((keyword @ ("let" | "const" | "for" | "fn"), rest)) =
            code.trim_start().split_once(' ')
        else {
            continue;
        };
        let signature = match keyword {
            "fn" => rest.split_inclusive(')').next(),
            _ => rest.split(|letter| !is_in_a_name(letter)).next(),
        };
        names.extend(
            signature.map(|signature| Offer {
                signature: signature.trim().into(),
                help: comment.into(),
            }),
        );
    }
    names
}
