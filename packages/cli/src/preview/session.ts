import { EventEmitter } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { formatDiagnostic } from '@inkwire/compiler/diagnostics';
import { type ExampleModel, type ToolModel, testExampleOf } from '@inkwire/compiler/model';
import { serialQueue } from '@inkwire/compiler/project';
import type { PreviewCall, PreviewEvent, PreviewState } from '@inkwire/runtime/internal/views';
import { appsExtension, viewMimeType } from '@inkwire/runtime/internal/views';
import type { CallToolResult, Client, ElicitResult } from '@modelcontextprotocol/client';
import { callTimeoutMs, createClient } from '../client/with-client.js';
import type { DevServer } from '../dev/dev-server.js';
import type { Built } from '../dev/reload.js';
import type { Supervisor } from '../dev/supervisor.js';

const standsIn = ({ given, seed }: ExampleModel): boolean => given !== undefined || seed !== undefined;

/** The host's side of a preview: a client of the project's current server, and what the page shows of it. */
export class PreviewSession extends EventEmitter<{ event: [PreviewEvent] }> {
  state: PreviewState = { server: '', views: [], build: 0 };
  readonly #supervisor: Supervisor;
  readonly #caller: object | undefined;
  readonly #clients = new WeakMap<DevServer, Promise<Client>>();
  readonly #questions = new Map<number, (answer: ElicitResult) => void>();
  #lastQuestion = 0;
  #tools: ToolModel[] = [];
  /** Calls go one at a time, because an example's scratch database stands in for the whole server's. */
  readonly #enqueue = serialQueue();

  /** `caller` makes the calls for which no example names one. */
  constructor(supervisor: Supervisor, caller: object | undefined) {
    super();
    this.#caller = caller;
    this.#supervisor = supervisor;
    this.setMaxListeners(0);
  }

  update({ model, diagnostics }: Built): void {
    if (model) {
      this.#tools = model.tools;
      const views = model.tools.flatMap(({ name, view, examples, annotations }) => {
        if (!view) return [];
        const listed = examples.map((example) => ({
          name: example.name,
          input: example.input,
          standsIn: standsIn(example),
        }));
        return { name, uri: view.uri, ui: view.ui, readOnly: annotations?.readOnlyHint === true, examples: listed };
      });
      this.state = { server: model.name, views, build: this.state.build + 1 };
    } else {
      const errors = diagnostics.filter(({ severity }) => severity === 'error').map((error) => formatDiagnostic(error));
      const faults =
        stripVTControlCharacters(errors.join('\n\n')) || 'The server did not start. The terminal says why.';
      this.state = { ...this.state, faults };
    }
    this.emit('event', { state: this.state });
  }

  async document(uri: string): Promise<string> {
    const [content] = (await (await this.#client()).readResource({ uri })).contents;
    return content && 'text' in content ? content.text : '';
  }

  call(call: PreviewCall, signal: AbortSignal): Promise<CallToolResult> {
    return this.#enqueue(() => this.#call(call, signal));
  }

  answer(id: number, answer: ElicitResult): void {
    this.#questions.get(id)?.(answer);
    this.#questions.delete(id);
  }

  async #call({ name, arguments: args, shown }: PreviewCall, signal: AbortSignal): Promise<CallToolResult> {
    const toolNamed = (wanted?: string): ToolModel | undefined => this.#tools.find((tool) => tool.name === wanted);
    const tool = toolNamed(name);
    const shownExample = shown && toolNamed(shown.tool)?.examples[shown.example];
    let example = shown?.tool === name ? shownExample : undefined;
    // The rows of such an example are made up, and their ids may be those of real things.
    if (tool && !example && shownExample && standsIn(shownExample)) {
      example = tool.examples.find((other) => standsIn(other) && other.expect?.error === undefined);
      if (!example && !tool.annotations?.readOnlyHint) {
        throw new Error(
          `This is an example, so ${name} was not run. Make a real call, or give it an example with \`given\`.`,
        );
      }
    }
    const _meta = {
      'inkwire/example': tool && example && testExampleOf(tool, example),
      'inkwire/caller': example?.caller ?? shownExample?.caller ?? this.#caller,
    };
    return (await this.#client()).callTool({ name, arguments: args, _meta }, { signal, timeout: callTimeoutMs });
  }

  async #client(): Promise<Client> {
    const server = await this.#supervisor.current();
    const client = this.#clients.get(server) ?? this.#connect(server);
    this.#clients.set(server, client);
    return client;
  }

  async #connect(server: DevServer): Promise<Client> {
    const extensions = { [appsExtension]: { mimeTypes: [viewMimeType] } };
    const client = createClient({ capabilities: { elicitation: { form: {} }, extensions } }, 'inkwire-preview');
    client.setRequestHandler('elicitation/create', ({ params }, { mcpReq: { signal } }) => {
      const id = ++this.#lastQuestion;
      const fields = 'requestedSchema' in params ? params.requestedSchema.properties : {};
      return new Promise<ElicitResult>((resolve) => {
        this.#questions.set(id, resolve);
        signal.addEventListener('abort', () => this.answer(id, { action: 'cancel' }));
        this.emit('event', { question: { id, message: params.message, fields } });
      });
    });
    await client.connect(server);
    return client;
  }
}
