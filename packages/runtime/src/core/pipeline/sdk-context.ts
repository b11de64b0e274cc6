import type { RequestOptions, ServerContext } from '@modelcontextprotocol/server';
import type { App } from '../app.js';
import type { Call } from '../call.js';
import { maskerOf } from '../secrets/call-secrets.js';
import { maskStrings } from '../secrets/secrets.js';
import type { Deadline } from './deadline.js';
import { answerWithinMs } from './requests.js';

/**
 * `ctx.mcp`: the SDK's context, whose requests to the client travel with this call, end with it, and stop its clock.
 * What it sends holds no secret.
 */
export function sdkContextOf(app: App, call: Call, deadline: Deadline): ServerContext | undefined {
  const mcp = call.request?.mcp;
  if (!mcp) return undefined;
  const { elicitInput, requestSampling, log, notify, send, id } = mcp.mcpReq;
  const redact = <Value>(value: Value): Value => maskerOf(app, call).redact(value);
  // The SDK's server may have gone on to the client's next HTTP request, which must not get what is sent late.
  const isLate = (): boolean => deadline.hasEnded && call.request?.connection.request !== undefined;
  const tied = (options: RequestOptions | undefined): RequestOptions => {
    call.journal.asked = true;
    return {
      relatedRequestId: id,
      signal: deadline.signal,
      timeout: answerWithinMs,
      ...options,
    };
  };
  const mcpReq: ServerContext['mcpReq'] = {
    ...mcp.mcpReq,
    log: async (level, data, logger) => {
      if (!isLate()) await log(level, maskStrings(data, maskerOf(app, call).mask), logger);
    },
    notify: async (notification) => {
      if (!isLate()) await notify(redact(notification));
    },
    send: ((...args: Parameters<typeof send>) =>
      isLate() ? Promise.reject(new Error('The call has ended.')) : send(...args)) as typeof send,
    elicitInput: (params, options) => deadline.pausedFor(elicitInput(redact(params), tied(options))),
    requestSampling: (params, options) => deadline.pausedFor(requestSampling(redact(params), tied(options))),
  };
  return { ...mcp, mcpReq };
}
