import { defaultTimeoutMs } from '@inkwire/runtime/internal/core';
import { childPlace, type Place } from '../base/source.js';
import type { Diagnostic } from '../diagnostics/diagnostic.js';
import type { Code } from '../diagnostics/table.js';
import type { ServerModel } from '../model/server.js';
import type { ToolModel } from '../model/tool.js';
import { asks } from '../model/tool.js';
import { createReporter } from '../read/reporter.js';
import { placeOfPath } from '../read/walk.js';
import { propertiesOf } from '../schema/json.js';
import { listedTools, mostListTokens, toolListCost } from './cost.js';
import { type Host, hosts, type Limit, type Rule } from './limits.js';
import { strictSchemaFaults } from './strict-schemas.js';

/** Room for the line that says what the server cut, and for a host's framing. */
const resultMargin = 200;

/** One thing that hosts may object to. `objection` gives a host's reason, if it has one. */
interface Concern {
  code: Code;
  place: Place;
  subject: string;
  objection(host: Host): string | undefined;
  remedy: string;
}

/**
 * What hosts would refuse or cut. `hostIds` narrows that to some of them, and then the default timeouts count too.
 * Those are past some host's in every project with a task.
 */
export function checkHosts(model: ServerModel, hostIds?: readonly string[]): Diagnostic[] {
  const { report, diagnostics } = createReporter();
  const chosen = hosts.filter(({ id }) => hostIds?.includes(id) ?? true);
  const tools = model.tools
    .filter((tool) => !tool.catalogued)
    .map((tool) => (hostIds ? { ...tool, timeoutMs: tool.timeoutMs ?? defaultTimeoutMs(tool) } : tool));
  const concerns = [...serverConcerns(model), ...tools.flatMap((tool) => toolConcerns(tool, model.name))].filter(
    ({ code }) => hostIds || code !== 'host-cannot-ask',
  );
  for (const { code, place, subject, objection, remedy } of concerns) {
    const objections = chosen.flatMap((host) => {
      const reason = objection(host);
      return reason ? [`${host.name} (${reason})`] : [];
    });
    if (objections.length > 0) report(code, place, `${subject} ${objections.join(', ')}.`, remedy);
  }
  const { total } = toolListCost(model);
  if (total > mostListTokens) {
    const message = `The tool list takes about ${total} tokens of the model's context, on every turn.`;
    const remedy =
      'For an API, set `catalog: search` or narrow `openapi.include`. `inkwire list` shows what each tool costs.';
    report('costly-tool-list', placeOfPath('server.md'), message, remedy);
  }
  return diagnostics();
}

/** A sentence on where the tools that ask will fail. The author cannot mend that, so it is a warning only for a named host. */
export function describeAsking({ tools }: ServerModel): string | undefined {
  const { length } = tools.filter(asks);
  const unable = hosts.filter(({ cannotAsk }) => cannotAsk).map(({ name }) => name);
  const subject = length === 1 ? '1 tool asks' : `${length} tools ask`;
  return length > 0
    ? `${subject} the user, which ${unable.join(' and ')} cannot do: there a call fails at the question.`
    : undefined;
}

function serverConcerns(model: ServerModel): Concern[] {
  const place = placeOfPath('server.md');
  const count = listedTools(model).length;
  const { resultText = 0 } = model.limits;
  return [
    {
      code: 'host-tool-count',
      place,
      subject: `${count} tools are too many for`,
      objection: (host) => past(count, host.tools),
      remedy: 'Split the server. For an API, narrow `openapi.include` or set `catalog: search`.',
    },
    {
      code: 'host-result-size',
      place,
      subject: `A result of ${resultText} characters is too long for`,
      objection: (host) => past(resultText, host.resultText && { most: host.resultText.most - resultMargin }),
      remedy:
        'Remove `limits.resultText`, so that the server cuts the text to fit each host and says so, or set it lower.',
    },
  ];
}

function toolConcerns(
  { name, place, description = '', input, timeoutMs = 0, task, handoff, confirm, action }: ToolModel,
  server: string,
): Concern[] {
  const seconds = task?.support === 'required' || handoff ? 0 : timeoutMs / 1000;
  const fields = Object.keys(propertiesOf(input.listed ?? input.json));
  return [
    {
      code: 'host-tool-name',
      place: childPlace(place, 'name'),
      subject: `The name \`${name}\` does not suit`,
      objection: (host) => pastWithPrefix(name, host, server),
      remedy: "Set another `name` in the tool's document. A shorter server name also leaves more room.",
    },
    {
      code: 'host-description',
      place: childPlace(place, 'description'),
      subject: `The description of \`${name}\`, at ${description.length} characters, is too long for`,
      objection: (host) => past(description.length, host.description),
      remedy: 'Shorten it, and put what matters first. Details can go in the descriptions of the fields.',
    },
    {
      code: 'host-timeout',
      place: childPlace(place, 'timeout'),
      subject: `A call of \`${name}\` may take ${seconds} seconds, which is too long for`,
      objection: (host) => past(seconds, host.callSeconds),
      remedy: 'Set `timeout` lower, or set `handoff: true` so that the call answers at once.',
    },
    {
      code: 'host-cannot-ask',
      place: childPlace(place, confirm ? 'confirm' : 'steps'),
      subject: `\`${name}\` asks the user, so it fails in the hosts that cannot ask:`,
      objection: ({ cannotAsk }) =>
        asks({ confirm, action }) && cannotAsk ? `${cannotAsk.reported ? 'reportedly ' : ''}no elicitation` : undefined,
      remedy: 'Nothing past the question runs there. If that is as you want it, there is nothing to change.',
    },
    ...strictSchemaFaults(input.listed ?? input.json).map(
      ({ field, fault, remedy }): Concern => ({
        code: 'host-schema',
        place: childPlace(place, 'input'),
        subject: `The argument \`${field}\` of \`${name}\` has ${fault}, which does not suit`,
        objection: (host) => (host.strictSchemas ? 'its API reportedly refuses the tool list' : undefined),
        remedy,
      }),
    ),
    ...fields.map(
      (field): Concern => ({
        code: 'host-field-name',
        place: childPlace(place, 'input'),
        subject: `The argument \`${field}\` of \`${name}\` has a name that does not suit`,
        objection: (host) => breaks(field, host.fieldRule),
        remedy: 'Rename it. One refused name can cost the whole tool list.',
      }),
    ),
  ];
}

function past(amount: number, limit: Limit | undefined): string | undefined {
  return limit && amount > limit.most ? `${limit.reported ? 'reportedly ' : ''}at most ${limit.most}` : undefined;
}

function pastWithPrefix(name: string, host: Host, server: string): string | undefined {
  const prefix = host.prefix?.(server) ?? '';
  const reason = past(prefix.length + name.length, host.toolName);
  return reason && `${reason} characters${prefix && `, counting \`${prefix}\``}`;
}

function breaks(name: string, rule: Rule | undefined): string | undefined {
  return rule && !rule.pattern.test(name) ? `it must ${rule.demand}` : undefined;
}
