import { once } from "node:events";
import {
  createServer,
  type IncomingMessage,
  type RequestListener,
  request,
  type ServerResponse,
} from "node:http";
import type { AddressInfo } from "node:net";
import type { TestContext } from "node:test";

/** Serves on a port of its own until the test ends, and gives its origin. */
export async function listen(t: TestContext, listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export interface Passing {
  method: string;
  asked: IncomingMessage;
  reply: ServerResponse;
  /** Sends the request on, and gives the server's reply without passing it back. */
  ask(): Promise<IncomingMessage>;
  pass(): Promise<void>;
}

export type Meddler = (passing: Passing) => unknown;

export const passOn: Meddler = ({ pass }) => pass();
export const hangUp: Meddler = ({ reply }) => reply.destroy();
export const staySilent: Meddler = () => {};
export const loseReply: Meddler = async ({ ask, reply }) => {
  (await ask()).resume();
  reply.destroy();
};
export const answer =
  (status: number, headers = {}, body = "<h1>A proxy's page</h1>"): Meddler =>
  ({ reply }) =>
    reply.writeHead(status, { "content-type": "text/html", ...headers }).end(body);

/** A proxy that serves the API and the page under /game/, and can be told to meddle with calls. */
export async function proxyTo(t: TestContext, server: { url: string }) {
  const seen: Passing[] = [];
  const next = new Map<string, Meddler[]>();
  const proxy = {
    baseUrl: "",
    /** What becomes of a call for which nothing else is planned. */
    usually: passOn,
    /** What becomes of the next calls of this method. */
    plan: (method: string, ...meddlers: Meddler[]) => void next.set(method, meddlers),
    calls: (method: string) => seen.filter((each) => each.method === method),
  };
  const origin = await listen(t, (asked, reply) => {
    const [, path, method] = /^\/game(\/(?:[^/]+\/(\w+)|[^/]*))$/.exec(asked.url ?? "") ?? [];
    if (!path) return void reply.writeHead(404).end();
    const ask = async () => {
      const onward = request(server.url + path, { method: asked.method, headers: asked.headers });
      reply.on("close", () => onward.destroy());
      asked.pipe(onward).on("error", () => reply.destroy());
      return new Promise<IncomingMessage>((resolve) => onward.on("response", resolve));
    };
    const pass = async () => {
      const answered = await ask();
      answered.on("error", () => reply.destroy());
      answered.pipe(reply.writeHead(answered.statusCode ?? 502, answered.headers));
    };
    if (!method) return void pass();
    const passing = { method, asked, reply, ask, pass };
    seen.push(passing);
    (next.get(method)?.shift() ?? proxy.usually)(passing);
  });
  proxy.baseUrl = `${origin}/game/`;
  return proxy;
}
