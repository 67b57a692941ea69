import { once } from 'node:events';
import { createServer } from 'node:http';

/** One agent's side of a run, as a test plays it. Each step answers the request that waits, and awaits the next. */
export class Conversation {
  #arrived = [];
  #waiting;
  #failure;
  /** The request that is being answered. `news` is what it adds to the last, and `all` is everything in it. */
  turn;

  receive(turn) {
    if (this.#waiting) this.#waiting.resolve(turn);
    else this.#arrived.push(turn);
    this.#waiting = undefined;
  }

  fail(error) {
    this.#failure = error;
    this.#waiting?.reject(error);
  }

  async next() {
    if (this.#arrived.length === 0 && this.#failure) throw this.#failure;
    this.turn =
      this.#arrived.shift() ?? (await new Promise((resolve, reject) => (this.#waiting = { resolve, reject })));
    return this.turn.news;
  }

  /** Calls a tool, and gives what the model is told afterwards. */
  call(tool, options) {
    this.turn.answer({ tool, ...options });
    return this.next();
  }
}

/** The strings of a JSON value, so that a test need not know how a client escapes them. */
export const textIn = (value) =>
  typeof value === 'string'
    ? value
    : Object.values(value ?? {})
        .map(textIn)
        .filter(Boolean)
        .join('\n');

/** Shared by all models, so that a resumed conversation never has a call's id twice. */
let answers = 0;

/** A model on loopback that speaks a client's protocol. `route(body)` gives a conversation, or text to answer with. */
export async function startModel(protocol, route) {
  const server = createServer(async (request, response) => {
    const bytes = Buffer.concat(await request.toArray().catch(() => []));
    if (!protocol.path.test(request.url) || bytes.length === 0) return response.writeHead(404).end();
    const body = JSON.parse(bytes);
    const answer = (step) => {
      const events = protocol.events({ id: `call_${++answers}`, tokens: 10, ...step }, body);
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.end(
        events
          .map((event) => `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`)
          .join(''),
      );
    };
    const target = route(body);
    if (typeof target === 'string') return answer({ text: target });
    const messages = protocol.messages(body);
    const news = textIn(messages.slice(messages.findLastIndex(protocol.isModels) + 1));
    target.receive({ body, news, all: textIn(body), answer });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, stop: () => server.close().closeAllConnections() };
}
