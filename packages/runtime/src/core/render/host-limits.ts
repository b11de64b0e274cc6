// A host that gets too long a result drops its middle, or all but a preview. Cutting it here keeps the most, keeps JSON
// valid, and tells the model how to ask for less.
import type { Limits } from '../app.js';
import { utf8 } from '../bytes.js';
import type { AgentDocument } from '../document.js';
import { cutToLimits } from './limits.js';

export interface HostResultLimit {
  most: number;
  /** The host counts bytes of UTF-8, not characters. */
  inBytes?: boolean;
}

/** The longest result that reaches each host's model whole, by the name of its client. */
export const hostResultLimits: ReadonlyMap<string | undefined, HostResultLimit> = new Map([
  ['claude-code', { most: 50_000 }],
  // A direct call has room for 48,000. Codex's own models call from JavaScript, whose output has less.
  ['codex-mcp-client', { most: 40_000, inBytes: true }],
  ['copilot-cli', { most: 20_480, inBytes: true }],
  ['gemini-cli-mcp-client', { most: 40_000 }],
]);

/** Kept free for the host's framing, and again for the line that says what was cut. */
const margin = 400;

function textsOf({ nodes }: AgentDocument): string {
  const holders = nodes.map(({ content }) => (content.type === 'resource' ? content.resource : content));
  return holders.map((holder) => ('text' in holder ? holder.text : '')).join('');
}

/** `document` cut so that `host` passes it on whole, together with the `notes` that will follow it. */
export function cutForHost(
  document: AgentDocument,
  host: HostResultLimit,
  { resultBytes }: Pick<Limits, 'resultBytes'>,
  notes: string,
  advice?: () => string,
): AgentDocument {
  const room = Math.max(margin, host.most - 2 * margin - utf8(notes).length);
  for (let resultText = room; ; ) {
    const cut = cutToLimits(document, { resultText, resultBytes }, advice);
    if (!host.inBytes) return cut;
    const text = textsOf(cut);
    const bytes = utf8(text).length;
    if (bytes <= room + margin || resultText === 0) return cut;
    resultText = Math.floor((Math.min(resultText, text.length) * room) / bytes);
  }
}
