//! Delta debugging: removes runs of what a pass offers, first long ones and then short ones.

use std::cell::RefCell;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::FailureTest;
use super::candidate::Candidate;
use crate::analysis::LoadOptions;

/// A run of words that is no longer than this is tried at every position.
const SLIDING_WIDTH: usize = 3;

type Texts<'a> = Box<dyn Iterator<Item = String> + 'a>;

/// What a pass could do to a text.
pub struct Choices<'a> {
    count: usize,
    /// The texts without a run of the choices, the most promising first.
    texts: Box<dyn Fn(Range<usize>) -> Texts<'a> + 'a>,
    widest: usize,
    is_blind: bool,
    slides: bool,
}

impl<'a> Choices<'a> {
    pub fn new<Made: IntoIterator<Item = String> + 'a>(
        count: usize,
        texts: impl Fn(Range<usize>) -> Made + 'a,
    ) -> Self {
        let texts = Box::new(move |run| Box::new(texts(run).into_iter()) as Texts);
        Choices { count, texts, widest: count, is_blind: false, slides: false }
    }

    /// For choices that do not go together.
    pub fn one_by_one(self) -> Self {
        Choices { widest: 1, ..self }
    }

    /// For choices that know nothing of the structure.
    pub fn blind(self, slides: bool) -> Self {
        Choices { is_blind: true, slides, ..self }
    }

    /// The run to try after one of `width` that starts at `start`. Runs go from the end of the text
    /// to its start, which drops users before what they use, and keeps the earlier numbers stable.
    fn next_run(&self, width: usize, start: usize) -> Option<(usize, Range<usize>)> {
        let (width, end) = match (start.min(self.count), width) {
            (0, ..=1) => return None,
            (0, _) if self.slides => {
                (width.div_ceil(2).max(SLIDING_WIDTH).min(width - 1), self.count)
            }
            (0, _) => (width.div_ceil(2), self.count),
            (start, _) if self.slides && width <= SLIDING_WIDTH => {
                (width, (start + width - 1).min(self.count))
            }
            (start, _) => (width, start),
        };
        (end > 0).then(|| (width, end.saturating_sub(width)..end))
    }
}

pub struct Search<'t> {
    options: &'t LoadOptions,
    test: &'t dyn FailureTest,
    best: Candidate,
    /// By the hash of each text that was tested, whether it fails.
    verdicts: RefCell<FxHashMap<u128, bool>>,
    successes: usize,
}

impl<'t> Search<'t> {
    pub fn new(text: String, options: &'t LoadOptions, test: &'t dyn FailureTest) -> Self {
        let verdicts = RefCell::new([(xxh3_128(text.as_bytes()), true)].into_iter().collect());
        Search { options, test, best: Candidate::new(text, options), verdicts, successes: 0 }
    }

    pub fn successes(&self) -> usize {
        self.successes
    }

    pub fn best(&self) -> &Candidate {
        &self.best
    }

    pub fn should_stop(&self) -> bool {
        self.test.should_stop()
    }

    pub fn into_text(self) -> String {
        self.best.text().into()
    }

    /// Whether the failure survives a rewriting of the best text.
    pub fn survives(&self, rewrite: impl FnOnce(&Candidate) -> Option<String>) -> bool {
        !self.test.should_stop()
            && rewrite(&self.best).is_some_and(|it| self.first_failing(&[&it]).is_some())
    }

    /// Tries all runs of a pass once.
    pub fn run(&mut self, pass: &dyn Fn(&Candidate) -> Choices<'_>) {
        let mut position = None;
        while !self.test.should_stop() {
            let choices = pass(&self.best);
            let (width, start) = position.unwrap_or((choices.widest, usize::MAX));
            let Some((width, start, better)) = self.next_success(choices, width, start) else {
                break;
            };
            (self.best, position) = (better, Some((width, start)));
            self.successes += 1;
            self.test.improved(self.best.text());
        }
    }

    fn next_success(
        &self,
        choices: Choices,
        width: usize,
        start: usize,
    ) -> Option<(usize, usize, Candidate)> {
        let next = |(width, run): &(usize, Range<usize>)| choices.next_run(*width, run.start);
        let runs = std::iter::successors(choices.next_run(width, start), next);
        let mut candidates =
            runs.take_while(|_| !self.test.should_stop()).flat_map(|(width, run)| {
                let texts =
                    (choices.texts)(run.clone()).map(|text| Candidate::new(text, self.options));
                let sound = texts.filter(|it| it.improves_on(&self.best, choices.is_blind));
                // The other ways to remove a long run get their turn when the runs are short.
                sound
                    .take(if run.len() > 1 { 1 } else { usize::MAX })
                    .map(move |it| (width, run.start, it))
            });
        loop {
            let mut batch = Vec::from_iter(candidates.by_ref().take(rayon::current_num_threads()));
            let texts = Vec::from_iter(batch.iter().map(|it| it.2.text()));
            match self.first_failing(&texts) {
                Some(index) => return Some(batch.swap_remove(index)),
                None if batch.is_empty() => return None,
                None => {}
            }
        }
    }

    fn first_failing(&self, texts: &[&str]) -> Option<usize> {
        let hashes = Vec::from_iter(texts.iter().map(|text| xxh3_128(text.as_bytes())));
        let (known, test) = (
            Vec::from_iter(hashes.iter().map(|it| self.verdicts.borrow().get(it).copied())),
            self.test,
        );
        let verdict =
            |(text, known): (&&str, Option<bool>)| known.unwrap_or_else(|| test.fails(text));
        let verdicts: Vec<bool> = texts.par_iter().zip(known).map(verdict).collect();
        self.verdicts.borrow_mut().extend(hashes.into_iter().zip(verdicts.iter().copied()));
        verdicts.iter().position(|&fails| fails)
    }
}
