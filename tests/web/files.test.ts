import assert from "node:assert/strict";
import { once } from "node:events";
import { get, type IncomingMessage, type OutgoingHttpHeaders } from "node:http";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { newPage } from "./support/browser";
import { serve } from "./support/server";

// Unlike fetch, this adds no header and inflates nothing.
async function ask(url: string, headers: OutgoingHttpHeaders = {}) {
  const [reply] = (await once(get(url, { headers }), "response")) as [IncomingMessage];
  return { status: reply.statusCode, headers: reply.headers, body: await buffer(reply) };
}

test("a file is gzipped only for those who take that, and has a tag of its own", async (t) => {
  const server = await serve(t, []);
  const tags = new Set<string | undefined>();
  const paths = ["/", "/admin", "/app.js", "/app.css", "/rules.wasm"];
  for (const url of paths.map((path) => server.url + path)) {
    const plain = await ask(url);
    const packed = await ask(url, { "accept-encoding": "br, GZIP;q=0.5" });
    assert.equal(packed.headers["content-encoding"], "gzip");
    assert.equal(packed.headers.vary, "Accept-Encoding");
    assert.deepEqual(gunzipSync(packed.body), plain.body);
    for (const unwilling of ["br", "gzip;q=0", "identity, gzip; q=0.000", ';;,="']) {
      const reply = await ask(url, { "accept-encoding": unwilling });
      assert.deepEqual([reply.headers["content-encoding"], reply.body], [undefined, plain.body]);
    }

    tags.add(plain.headers.etag);
    const same = await ask(url, { "if-none-match": `"older", ${plain.headers.etag}` });
    assert.deepEqual([same.status, same.headers.etag], [304, plain.headers.etag]);
    assert.deepEqual((await ask(url, { "if-none-match": 'W/"older"' })).body, plain.body);
  }
  assert.equal(tags.size, paths.length);
  assert.equal((await ask(`${server.url}/readyz`)).headers["cache-control"], "no-store");
});

test("on a second visit the browser asks about its copy, and is sent no other", async (t) => {
  const page = await newPage(t, await serve(t, []));
  const visit = async () => {
    await page.goto("about:blank");
    await page.goto("/");
    return page.evaluate(() => {
      const [script] = performance.getEntriesByName(`${location.origin}/app.js`);
      const { transferSize, decodedBodySize } = script as PerformanceResourceTiming;
      return { transferSize, decodedBodySize };
    });
  };
  const first = await visit();
  assert.ok(first.transferSize < first.decodedBodySize / 2);
  // Resource Timing gives 300 for a copy that was revalidated, and 0 for one used without asking.
  assert.equal((await visit()).transferSize, 300);
});
