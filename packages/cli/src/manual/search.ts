import MiniSearch from 'minisearch';
import { type Section, sectionsOf } from './pages.js';

/** These mention everything, and explain little of it. */
const indexPages = ['diagnostics', 'performance'];

/** The words of a question that say nothing of its subject. */
const stopWords = new Set(
  'a add an and are can create do does for how i in is it make my of the to tool use what with write'.split(' '),
);

const wordsOf = (text: string): string[] => text.match(/[\p{L}\d]+/gu) ?? [];
const stemOf = (word: string): string => word.toLowerCase().replace(/(?<=[a-z]{3})s$/, '');

/** The keys that the tables of other sections leave to `topic` to explain. */
function keysExplainedBy(topic: string, rows: string[]): string {
  return rows.flatMap((row) => (row.includes(`(inkwire docs ${topic})`) ? row.split('|', 2) : [])).join(' ');
}

/** The sections that best match `words`, the best first. */
export function search(pages: Section[], words: string): Section[] {
  const sections = pages.filter(({ topic }) => !indexPages.includes(topic)).flatMap((page) => sectionsOf(page));
  const rows = pages.flatMap(({ text }) => text.match(/^\| `.*\(inkwire docs .*/gm) ?? []);
  const index = new MiniSearch({
    fields: ['title', 'topic', 'keys', 'text'],
    tokenize: wordsOf,
    processTerm: stemOf,
    searchOptions: {
      boost: { title: 3, topic: 2, keys: 4 },
      prefix: (term) => term.length > 3,
      fuzzy: (term) => (term.length > 6 ? 2 : term.length > 4 && 1),
    },
  });
  index.addAll(sections.map((section, id) => ({ ...section, keys: keysExplainedBy(section.topic, rows), id })));
  const keywords = wordsOf(words).filter((word) => !stopWords.has(word.toLowerCase()));
  const subject = (keywords.length > 0 ? keywords : wordsOf(words)).join(' ');
  const stems = (text: string): string => wordsOf(text).map(stemOf).join(' ');
  const phrase = stems(subject);
  // A section about just this, or with these words in a row.
  const boosts = sections.map(({ title, text }) => {
    if (phrase.includes(' ') && stems(text).includes(phrase)) return 5;
    return stems(title) === phrase ? 2 : 1;
  });
  const boostDocument = (id: number): number => boosts[id] ?? 1;
  return index.search(subject, { boostDocument }).flatMap(({ id }) => sections[id] ?? []);
}
