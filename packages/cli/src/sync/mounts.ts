import { compile } from '@inkwire/compiler';
import { createReporter } from '@inkwire/compiler/diagnostics';
import type { MountModel, ServerModel, Template } from '@inkwire/compiler/model';
import { fieldsRead, fixedText, printSnapshot, snapshotPath, withValues } from '@inkwire/compiler/model';
import { defaultLimits } from '@inkwire/runtime/internal/core';
import {
  askForLists,
  type Endpoint,
  httpEndpoint,
  nodePlatform,
  proxiedClient,
  Secrets,
  stdioEndpoint,
} from '@inkwire/runtime/internal/mount';
import { isSettingsFault, type SyncRequest, type SyncSource } from './source.js';

const keptLines = 10;

/** The variables that an address reads, and that have no value. */
function unsetIn({ address }: MountModel, env: ServerModel['env'], url: string | undefined): string[] {
  const read = fieldsRead('url' in address && url ? address.headers : address, 'env');
  return [...read].filter((name) => env[name]?.default === undefined);
}

/** There is no caller here, so a header that reads one is left out. */
function endpointOf(
  { name, address }: MountModel,
  env: ServerModel['env'],
  { url, headers: given }: SyncRequest,
): Endpoint {
  const text = (template: Template): string => fixedText(template, env) ?? '';
  if ('command' in address) {
    if (url) return httpEndpoint({ url, headers: given });
    const variables = Object.entries(address.env).map(([variable, template]) => [variable, text(template)]);
    return stdioEndpoint(name, { command: address.command.map(text), env: Object.fromEntries(variables) });
  }
  const headers = address.headers.map(([header, value]) => [
    header.toLowerCase(),
    value.kind === 'template' ? fixedText(value.template, env) : 'data' in value && value.data,
  ]);
  return httpEndpoint({ url: url ?? text(address.url), headers: { ...Object.fromEntries(headers), ...given } });
}

/** Asks each mounted server for its tools. */
export const syncMounts: SyncSource = async (request) => {
  const { root, variables, name: chosen, url } = request;
  const { model, diagnostics: compiled } = await compile({ root });
  const mounts = model.mounts ?? [];
  const env = withValues(model.env, variables);
  const secrets = new Secrets(
    Object.values(env).flatMap(({ secret, default: value }) => (secret && value ? value : [])),
  );
  const { report, diagnostics } = createReporter();
  const files = new Map<string, string>();

  async function ask(mount: MountModel): Promise<void> {
    const refuse = (cause: string, remedy: string): void =>
      report(
        'mount-unreachable',
        { ...mount.place, onKey: true },
        `\`${mount.name}\` could not be asked: ${secrets.mask(cause)}.`,
        remedy,
      );
    const unset = unsetIn(mount, env, url);
    if (unset.length > 0) return refuse(`\`${unset.join('`, `')}\` has no value`, 'Set it, or put it in `.env`.');
    const printed: string[] = [];
    const ignore = (): void => {};
    const log = { debug: ignore, info: (line: string) => void printed.push(line), warn: ignore, error: ignore };
    const limits = { ...defaultLimits, ...model.limits };
    const lists = await askForLists(endpointOf(mount, env, request), {
      root,
      platform: nodePlatform({ root, variables }, proxiedClient),
      limits,
      log,
    });
    if ('tools' in lists) return void files.set(snapshotPath(mount.name), printSnapshot(lists));
    const hint = 'url' in mount.address ? 'Check `url` and `headers`, and that it runs.' : 'Check `command` and `env`.';
    // Masked before the cut, since a secret may span lines.
    const lastLines = secrets.mask(printed.join('\n')).split('\n').slice(-keptLines).join('\n');
    refuse(lists.cause, lastLines ? `${hint} It printed:\n${lastLines}` : hint);
  }

  await Promise.all(mounts.filter(({ name }) => (chosen ?? name) === name).map(ask));
  return {
    names: mounts.map(({ name }) => name),
    files,
    diagnostics: [...compiled.filter(isSettingsFault), ...diagnostics()],
  };
};
