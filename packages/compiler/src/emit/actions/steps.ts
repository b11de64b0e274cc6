import type { RequestModel, StepModel, StepsAction } from '../../model/steps.js';
import { type Code, call, code, literal, quote } from '../printer/code.js';
import type { Module } from '../printer/module.js';
import { emitOutputSchema } from '../printer/schema.js';
import { emitText, scopeParameter } from '../printer/template.js';
import { TemplateWriter } from '../printer/template-writer.js';
import { emitAction } from './action.js';

export function emitSteps({ steps }: StepsAction, module: Module): Code {
  const emitted = steps.map((step, index) => ({
    id: step.fail ? undefined : step.id,
    if: step.test && emitTest(step.test, module),
    progress: step.progress && emitText(step.progress, module),
    action: emitWork(
      step,
      steps.slice(0, index).filter(({ fail }) => !fail),
      module,
    ),
    output: step.output && emitOutputSchema(step.output, module),
    fail: step.fail && emitText(step.fail, module),
    together: step.together || undefined,
    request: step.request && emitRequest(step.request, module),
  }));
  // The name `steps` belongs to the scope of templates.
  return code(`${module.runtime('inkwire/runtime', 'sequence')}<Input, Output, Steps>(${literal(emitted)})`);
}

function emitRequest(request: RequestModel, module: Module): Code {
  const make = module.runtime('inkwire/runtime', request.kind);
  switch (request.kind) {
    case 'ask':
      return call(make, { message: emitText(request.message, module), fields: request.fields });
    case 'sample': {
      const { prompt, system, maxTokens } = request;
      return call(make, { prompt: emitText(prompt, module), system: system && emitText(system, module), maxTokens });
    }
    case 'roots':
      return call(make);
  }
}

function emitTest(test: NonNullable<StepModel['test']>, module: Module): Code {
  const writer = new TemplateWriter(module);
  const condition = writer.condition(test);
  return code(`(${scopeParameter(writer.roots)}) => ${condition}`);
}

/** A `run` step's handler gets a type of its own, whose `ctx.steps` has the steps before it. */
function emitWork({ action, handlerType }: StepModel, earlier: readonly StepModel[], module: Module): Code | undefined {
  if (action?.kind !== 'run') return action && emitAction(action, module);
  const seen = `Input, Pick<Steps, ${earlier.map(({ id }) => quote(id)).join(' | ') || 'never'}>`;
  module.add(
    `export type ${handlerType} = ${module.runtimeType('inkwire/runtime', 'StepHandler')}<${seen}, ${module.contextTypes()}>;`,
  );
  return call(`${module.runtime('inkwire/runtime', 'runStep')}<${seen}>`, module.loader(action.file));
}
