import { child, optionalChild, type Sourced } from '../../base/source.js';
import type { Report } from '../../diagnostics/diagnostic.js';
import type { JsonSchema } from '../../model/schema.js';
import type { RequestModel } from '../../model/steps.js';
import type { Template } from '../../model/template.js';
import { closedObject, mappingShape, textShape } from '../shared/shape-parts.js';
import { checkForm } from './ask.js';

export type RequestKeys = {
  ask?: { message: string; fields?: unknown };
  sample?: { prompt: string; system?: string; maxTokens?: number };
  roots?: true;
};

/** The kinds of step that the client answers. */
export const requestShapes: Record<keyof RequestKeys, JsonSchema> = {
  ask: mappingShape(
    "A question for the user. The answer is the step's output.",
    {
      message: textShape('The question.'),
      fields: { type: 'object', description: 'What to fill in, written like `input`. Without it, a yes or no.' },
    },
    ['message'],
  ),
  sample: mappingShape(
    "A prompt for the client's model. The step's output has `text` and `model`.",
    {
      prompt: textShape('What the model is asked.'),
      system: textShape('A system prompt, which the client may ignore.'),
      maxTokens: { type: 'integer', minimum: 1, description: 'The longest reply. The default is 1,024.' },
    },
    ['prompt'],
  ),
  roots: { const: true, description: "Asks for the client's folders. The step's output has `roots`." },
};

const text = { type: 'string' };

/** Checks a step that has one of `requestShapes`. `shown` checks a template whose text the client gets. */
export function checkRequest(
  step: Sourced<RequestKeys>,
  shown: (text: Sourced<string> | undefined) => Template | undefined,
  report: Report,
): { request: RequestModel; output: JsonSchema } | undefined {
  const ask = optionalChild(step, 'ask');
  if (ask) {
    const message = shown(child(ask, 'message'));
    const fields = checkForm(optionalChild(ask, 'fields'), report);
    return message && fields && { request: { kind: 'ask', message, fields: fields.form }, output: fields.answer };
  }
  const sample = optionalChild(step, 'sample');
  if (sample) {
    const prompt = shown(child(sample, 'prompt'));
    const system = shown(optionalChild(sample, 'system'));
    const { maxTokens = 1024 } = sample.value;
    return (
      prompt && { request: { kind: 'sample', prompt, system, maxTokens }, output: closedObject({ text, model: text }) }
    );
  }
  const roots = { type: 'array', items: closedObject({ uri: text, name: text }, ['uri']) };
  return { request: { kind: 'roots' }, output: closedObject({ roots }) };
}
