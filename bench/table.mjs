export function figure(value) {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

export function times(ratio) {
  return `${ratio.toFixed(ratio < 10 ? 2 : 0)}x`;
}

export function count(tools) {
  return `${figure(Number(tools))} tool${Number(tools) === 1 ? '' : 's'}`;
}

/** Prints a Markdown table. */
export function printTable(title, heads, rows) {
  const line = (cells) => `| ${cells.join(' | ')} |`;
  console.log(`\n### ${title}\n\n${[heads, heads.map(() => '---'), ...rows].map(line).join('\n')}`);
}

/** A peer's figure, and how many times better Inkwire does. */
export const withLead = (value, lead) => `${figure(value)} (${times(lead)})`;
