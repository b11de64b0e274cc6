import MiniSearch from 'minisearch';
import { type Section, searchTermsOf, sectionsOf } from './pages.js';

/** These mention everything, and explain little of it. */
const indexPages = ['diagnostics', 'performance'];

/** The words of a question that say nothing of its subject. */
const stopWords = new Set(
  'a add an and are can create do does for how i in is it make my of the to tool use what with write'.split(' '),
);

const wordsOf = (text: string): string[] => text.match(/[\p{L}\d]+/gu) ?? [];
const stemOf = (word: string): string => word.toLowerCase().replace(/(?<=[a-z]{3})s$/, '');

const stemsOf = (text: string): string => wordsOf(text).map(stemOf).join(' ');

/** The words that say what a question is about. */
function subjectOf(question: string): string {
  const words = wordsOf(question);
  const telling = words.filter((word) => !stopWords.has(word.toLowerCase()));
  // Of "add a tool", the last word is the subject.
  return (telling.length > 0 ? telling : words.slice(-1)).join(' ');
}

/** The keys that the tables of other sections leave to `topic` to explain. */
function keysExplainedBy(topic: string, rows: string[]): string {
  return rows.flatMap((row) => (row.includes(`(inkwire docs ${topic})`) ? row.split('|', 2) : [])).join(' ');
}

/** The sections that best match `words`, the best first. */
export function search(pages: Section[], words: string): Section[] {
  const sections = pages.filter(({ topic }) => !indexPages.includes(topic)).flatMap((page) => sectionsOf(page));
  const rows = pages.flatMap(({ text }) => text.match(/^\| `.*\(inkwire docs .*/gm) ?? []);
  const index = new MiniSearch({
    fields: ['title', 'topic', 'terms', 'keys', 'text'],
    tokenize: wordsOf,
    processTerm: stemOf,
    searchOptions: {
      boost: { title: 3, topic: 2, terms: 5, keys: 4 },
      prefix: (term) => term.length > 3,
      fuzzy: (term) => (term.length > 6 ? 2 : term.length > 4 && 1),
    },
  });
  const terms = sections.map(searchTermsOf);
  index.addAll(
    sections.map((section, id) => ({
      ...section,
      terms: terms[id]?.join(' '),
      keys: keysExplainedBy(section.topic, rows),
      id,
    })),
  );
  const subject = subjectOf(words);
  const phrase = stemsOf(subject);
  const boosts = sections.map(({ topic, title, text }, id) => {
    if (terms[id]?.some((term) => stemsOf(term) === stemsOf(words))) return 100;
    if (terms[id]?.some((term) => stemsOf(subjectOf(term)) === phrase)) return 20;
    // The tutorial touches each subject, and leaves the rest to its own page.
    if (topic.startsWith('tutorial#')) return 0.5;
    if (phrase.includes(' ') && stemsOf(text).includes(phrase)) return 5;
    return stemsOf(title) === phrase ? 2 : 1;
  });
  const boostDocument = (id: number): number => boosts[id] ?? 1;
  return index.search(subject, { boostDocument }).flatMap(({ id }) => sections[id] ?? []);
}
