import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { packageRoot } from '@inkwire/compiler/project';
import { relativePath } from '../files/files.js';

/** A page of the manual, or the part of one below a heading. */
export interface Section {
  /** What `inkwire docs` takes, such as `format/steps` or `databases#sync`. */
  topic: string;
  title: string;
  text: string;
}

const folder = join(packageRoot, 'dist/docs');
const codeBlock = /^(`{3,})[\s\S]*?^\1$/;

function topicOf(path: string): string {
  return path.replace(/(?:\/README)?\.md(?=#|$)/, '');
}

/** A link becomes the command that follows it. */
function withCommands(path: string, text: string): string {
  const link = new RegExp(`${codeBlock.source}|\\[((?:[^[\\]\`]|\`[^\`\\n]*\`)+)\\]\\((?!\\w+:)([^)\\s]+)\\)`, 'gm');
  return text.replace(link, (whole, fence?: string, label = '', target = '') => {
    if (fence) return whole;
    const linked = target.startsWith('#') ? path + target : posix.join(posix.dirname(path), target);
    return linked.startsWith('../') || target.startsWith('#') ? label : `${label} (inkwire docs ${topicOf(linked)})`;
  });
}

export function withoutComments(text: string): string {
  return text.replace(/^<!--.*-->\n+/gm, '');
}

/** Other words for a section's subject, from a comment below its heading: `<!-- search: login, SSO -->`. */
export function searchTermsOf({ text }: Section): string[] {
  return /^<!-- search: (.*) -->$/m.exec(text)?.[1]?.split(', ') ?? [];
}

/** The manual that came with this copy of Inkwire. */
export function readPages(): Section[] {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => relativePath(folder, join(folder, name)));
  const pages = paths.map((path) => {
    const text = readFileSync(join(folder, path), 'utf8').replaceAll('\r\n', '\n');
    return { topic: topicOf(path), title: /^# (.*)/m.exec(text)?.[1] ?? path, text: withCommands(path, text) };
  });
  return pages.sort((one, other) => (one.topic < other.topic ? -1 : 1));
}

/** The text below each heading, up to the next. With `whole`, up to the next that is no lower. */
export function sectionsOf(page: Section, { whole = false } = {}): Section[] {
  const found = page.text.matchAll(new RegExp(`${codeBlock.source}|^(#+) (.+)`, 'gm'));
  const headings = [...found].flatMap(({ 2: marks, 3: title = '', index }) =>
    marks ? { level: marks.length, title, index } : [],
  );
  return headings.map(({ level, title, index }, at) => {
    const next = headings.slice(at + 1).find((heading) => !whole || heading.level <= level);
    const anchor = title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
    const topic = level === 1 ? page.topic : `${page.topic}#${anchor}`;
    return { topic, title, text: page.text.slice(index, next?.index).trimEnd() };
  });
}

/** The page or the section that `typed` names, in full or by its last part. */
export function findTopic(pages: Section[], typed: string): Section | undefined {
  const wanted = topicOf(typed.replace(/^(\.\.?\/|docs\/)+/, '')).toLowerCase();
  const candidates = wanted.includes('#') ? pages.flatMap((page) => sectionsOf(page, { whole: true })) : pages;
  return (
    candidates.find(({ topic }) => topic === wanted) ?? candidates.find(({ topic }) => topic.endsWith(`/${wanted}`))
  );
}
