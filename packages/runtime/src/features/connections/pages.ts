import type { App } from '../../core/app.js';
import { reasonOf } from '../../web/auth/oauth-client.js';
import type { Browser } from '../login/browser/browser.js';
import { html, PageError, page, redirect } from '../login/browser/pages.js';
import type { Visitor } from '../login/server/authorize.js';
import { titleOf } from '../login/server/context.js';
import type { Service } from './service.js';
import { connectionsPath } from './settings.js';

/** Sends the visitor on to the service, if the link is theirs. Otherwise their account would become someone else's. */
export async function connect(service: Service, browser: Browser, visitor: Visitor): Promise<Response> {
  const callerId = await service.callerOfLink(browser.query);
  if (!callerId)
    throw new PageError(400, 'This link no longer works', 'Go back to your app and try again, to get a new one.');
  if (callerId !== visitor.id) {
    // The next link then signs in afresh, perhaps with the right account.
    browser.forget('visitor');
    const message = `You are signed in as ${visitor.name}, and it was made for another person. Nothing was connected.`;
    throw new PageError(403, 'This link is for someone else', message);
  }
  const attempt = await browser.startRedirect(`connect ${service.name}`, callerId);
  return redirect(await service.upstream.authorizationUrl(attempt, service.scopes));
}

export async function finish(app: App, service: Service, browser: Browser): Promise<Response> {
  const { name, title, upstream } = service;
  const { attempt, data: callerId } = await browser.finishRedirect<string>(`connect ${name}`);
  const { tokens } = await upstream.exchange(browser.query, attempt).catch((error: unknown) => {
    app.log.warn('A service gave no token.', { connection: name, reason: reasonOf(error) });
    const status = browser.query.has('error') ? 403 : 502;
    throw new PageError(status, `${title} is not connected`, 'It did not grant access. Try again from your app.');
  });
  await service.save(callerId, tokens);
  const content = html`<p>You can close this page and go back to your app.</p>
<p><a href="${connectionsPath}">See or end your connections</a></p>`;
  return page(titleOf(app), `${title} is connected`, content);
}

export async function list(app: App, services: Service[], browser: Browser, visitor: Visitor): Promise<Response> {
  const rows = await Promise.all(
    services.map(async (service) => {
      const { name, title } = service;
      return (await service.isConnected(visitor.id))
        ? html`<li><span><strong>${title}</strong> is connected</span>
<button name="name" value="${name}" aria-label="Disconnect ${title}">Disconnect</button></li>`
        : html`<li><span><strong>${title}</strong> is not connected</span>
<a href="${await service.linkFor(visitor.id)}" aria-label="Connect ${title}">Connect</a></li>`;
    }),
  );
  const content = html`<p>You are signed in as <bdi>${visitor.name}</bdi>.</p>
<form method="post" action="${connectionsPath}">
<input type="hidden" name="form" value="${await browser.sealForm('disconnect', visitor.id)}">
<ul>${rows}</ul>
</form>`;
  return page(titleOf(app), 'Your connections', content);
}

export async function disconnect(services: Service[], browser: Browser): Promise<Response> {
  const { data: callerId, fields } = await browser.readForm<string>('disconnect');
  await services.find(({ name }) => name === fields.get('name'))?.disconnect(callerId);
  return redirect(connectionsPath);
}
