import type { ServerModel } from '@inkwire/compiler/model';
import { actionsOf, fixedText } from '@inkwire/compiler/model';
import { readDotEnv } from '../project/dot-env.js';
import { Failure } from '../ui/command.js';
import type { PackedFiles } from './target.js';
import { variablesOf } from './variables.js';

const secretName = /(^|_)(KEY|TOKEN|SECRET|PASSWORD)S?$/i;
const privateKey = /-----BEGIN [A-Z ]*PRIVATE KEY-----(?:[\s\w+/=]|\\[rn]){100}/;

/** A short value, or a plain word such as `password`, would be found in any program. */
function isDistinctive(value: string | undefined): value is string {
  return value !== undefined && value.length >= 8 && !/^[a-z]{1,15}$/i.test(value);
}

/** Whether a value is an address such as `postgres://user:password@host`, with a password that is no placeholder. */
function hasPassword(value = ''): boolean {
  return URL.canParse(value) && isDistinctive(new URL(value).password);
}

/** Stops a pack whose documents have a secret written into them. */
export function refuseWrittenSecrets(model: ServerModel): void {
  const defaulted = variablesOf(model, 'http').find(({ secret, default: value }) =>
    secret ? value : hasPassword(value),
  );
  if (defaulted) {
    const fault = defaulted.secret ? 'is a secret and has a default' : 'has a default with a password in it';
    throw new Failure(`\`${defaulted.name}\` ${fault}, which a bundle would hand out. Move it from server.md to .env.`);
  }
  const query = actionsOf(model).find(
    ({ action }) => action.kind === 'sql' && hasPassword(fixedText(action.database, model.env)),
  );
  if (query) {
    throw new Failure(
      `${query.by} holds a database's password, which a bundle would hand out. Take it from \`env\` instead.`,
    );
  }
}

/** Stops a pack that would hand out the value of a secret that is set here, or a private key. Keys name the files. */
export function refuseSecrets(root: string, model: ServerModel, files: PackedFiles): void {
  const declared = variablesOf(model, 'http').flatMap(({ name, secret }) => (secret ? name : []));
  const dotEnv = readDotEnv(root);
  const unmarked = Object.keys(dotEnv).filter(
    (name) => hasPassword(dotEnv[name]) || (secretName.test(name) && !Object.hasOwn(model.env, name)),
  );
  const secrets = [...declared, ...unmarked].flatMap((name) =>
    [dotEnv[name], process.env[name]]
      .filter(isDistinctive)
      // In code and in JSON, quotes, backslashes and line ends are escaped.
      .flatMap((value) => [value, JSON.stringify(value).slice(1, -1)])
      .map((value) => ({ name, value })),
  );
  for (const [path, { data }] of files) {
    if (/(^|\/)node_modules\//.test(path)) continue;
    const bytes = Buffer.from(data.buffer, data.byteOffset, data.length);
    const found = secrets.find(({ value }) => bytes.includes(value));
    const secret = found
      ? `the value of \`${found.name}\``
      : privateKey.test(bytes.toString('latin1')) && 'a private key';
    if (!secret) continue;
    const holder = /(^|\/)dist\//.test(path) ? 'A document, a resource or a handler' : `\`${path}\``;
    throw new Failure(`${holder} holds ${secret}, which a bundle would hand out. Take it from \`env\` instead.`);
  }
}
