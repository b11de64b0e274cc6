// `mount` in `server.md`.

import { child, keyPlace, optionalChild, type Place, type Sourced } from '../base/source.js';
import { isRecord, mapValues } from '../base/values.js';
import { fixedText } from '../model/fixed-text.js';
import type { MountAddress, MountModel } from '../model/mount.js';
import type { Template } from '../model/template.js';
import { fieldsRead } from '../model/template.js';
import type { MountSettings } from '../mount/shapes.js';
import { textAsWritten } from '../read/spans.js';
import { checkTemplate } from '../template/check-template.js';
import { checkSettingUrl } from './actions/http-url.js';
import { checkHeaders } from './actions/http-values.js';
import type { CheckContext } from './shared/context.js';
import { actionScope, envScope, withConnections } from './shared/env-scope.js';

export type MountsSetting = Sourced<Record<string, MountSettings>>;

/** `inkwire sync` fills an address in without the generated code, and so knows no helpers. */
function plain(template: Template | undefined, place: Place, { env, report }: CheckContext): Template | undefined {
  if (
    !template ||
    fixedText(
      template,
      mapValues(env, () => ({ default: '' })),
    ) !== undefined
  )
    return template;
  report('invalid-mount', place, 'Only text and `{{env.NAME}}` can stand here.', 'Put the whole value in a variable.');
  return undefined;
}

function checkAddress(settings: Sourced<MountSettings>, context: CheckContext): MountAddress | undefined {
  const { value, place } = settings;
  const [url, command] = [optionalChild(settings, 'url'), optionalChild(settings, 'command')];
  const stray = (url ? ['command', 'env'] : ['headers']).find((key) => key in value);
  if (!url && !command) {
    const remedy = 'Add `url` for HTTP, or `command` for stdio.';
    context.report('missing-key', { ...place, onKey: true }, 'This mount does not say where its server is.', remedy);
    return undefined;
  }
  if (stray) {
    const message = `\`${stray}\` does not go with \`${url ? 'url' : 'command'}\`.`;
    context.report(
      'conflicting-keys',
      keyPlace(place, stray),
      message,
      'A `url` takes `headers`, and a `command` takes `env`.',
    );
    return undefined;
  }
  if (url) {
    const scope = withConnections(actionScope(context.env, false), context.connections);
    const template = plain(checkSettingUrl(url, context), url.place, context);
    const written = optionalChild(settings, 'headers');
    const headers = checkHeaders(written, scope, context);
    for (const [name, header] of headers) {
      const readsCaller = ['caller', 'connections'].some((root) => fieldsRead(header, root).size > 0);
      if (written && header.kind === 'template' && !readsCaller)
        plain(header.template, child(written, name).place, context);
    }
    return template && { url: template, headers };
  }
  const scope = { env: envScope(context.env, { secrets: true }) };
  const textOf = (word: Sourced): Template | undefined =>
    plain(
      checkTemplate({ value: textAsWritten(word), place: word.place }, 'text', scope, context),
      word.place,
      context,
    );
  const words = command?.value.map((_, index) => textOf(child(command, index))) ?? [];
  const env = optionalChild(settings, 'env');
  const variables = Object.keys(env?.value ?? {}).map((name) => [name, env && textOf(child(env, name))]);
  const isSound = words.every((word) => word !== undefined) && variables.every(([, template]) => template);
  return isSound ? { command: words, env: Object.fromEntries(variables) } : undefined;
}

/** `fitting` is `written`, if that has the right shape. A faulty mount maps to nothing. */
export function checkMounts(
  written: unknown,
  fitting: MountsSetting | undefined,
  context: CheckContext,
): Map<string, MountModel | undefined> {
  const names = Object.keys(isRecord(written) ? written : {});
  return new Map(
    names.map((name) => {
      const settings = fitting && child(fitting, name);
      const address = settings && checkAddress(settings, context);
      return [name, address && { name, place: settings.place, address }];
    }),
  );
}
