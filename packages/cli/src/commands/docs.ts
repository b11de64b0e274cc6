import { codes } from '@inkwire/compiler/diagnostics';
import { findTopic, readPages, type Section, withoutComments } from '../manual/pages.js';
import { search } from '../manual/search.js';
import { defineCommand, Failure } from '../ui/command.js';
import { columns, printJson } from '../ui/print.js';

const mostMatchesShown = 6;

interface Answer {
  text: string;
  /** What introduces `topics`. */
  heading?: string;
  topics: Section[];
}

function answer(typed: string | undefined): Answer {
  const pages = readPages();
  if (typed === undefined) {
    const text =
      'Usage: inkwire docs <topic | diagnostic code | words to search for>\nStart with `tutorial` or `format`.';
    return { text, heading: 'Topics:', topics: pages };
  }
  const page = findTopic(pages, typed);
  if (page) return { text: page.text.trimEnd(), topics: [] };
  const code = typed.toLowerCase();
  if (Object.hasOwn(codes, code)) {
    const { severity, meaning } = codes[code as keyof typeof codes];
    const effect = severity === 'error' ? 'It stops `generate` and `build`.' : 'It does not stop a build.';
    const text = `${code} (${severity}): ${meaning}\n${effect} \`inkwire check\` shows each place, with its remedy.`;
    return { text, heading: 'See also:', topics: search(pages, `${code} ${meaning}`).slice(0, 3) };
  }
  const [best, ...others] = search(pages, typed).slice(0, mostMatchesShown);
  if (!best) throw new Failure(`The manual has nothing on \`${typed}\`. \`inkwire docs\` lists its topics.`);
  // With its subsections, since the text below a page's title is only an opening.
  const { text } = findTopic(pages, best.topic) ?? best;
  return { text: `From ${best.topic}:\n\n${text.trimEnd()}`, heading: 'Other matches:', topics: others };
}

export default defineCommand({
  args: ['[topic...]'],
  details:
    'A topic is a page, or `page#heading`. The code of a diagnostic is explained, and other words are searched for.',
  run({ json, args }) {
    const { text: written, heading, topics } = answer(args.length > 0 ? args.join(' ') : undefined);
    const text = withoutComments(written);
    const rows = topics.map(({ topic, title }) => [topic, title]);
    if (json) printJson({ ok: true, text, topics: topics.map(({ topic, title }) => ({ topic, title })) });
    else console.log(rows.length > 0 ? `${text}\n\n${heading}\n${columns(rows)}` : text);
    return 0;
  },
});
