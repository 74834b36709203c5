// A reverse proxy as studios run them, on a loopback port, which prints its URL. It serves a server
// under a path, and blocks requests with no User-Agent, as AWS's default firewall rules do. It
// answers its first requests itself, with the given statuses.
//
//   node gateway.cjs SERVER_URL '{"prefix": "/game", "statuses": [522], "cert": PATH, "key": PATH}'
const fs = require("node:fs");
const http = require("node:http");
const http2 = require("node:http2");
const https = require("node:https");

const target = new URL(process.argv[2]);
const { prefix = "", statuses = [], cert, key } = JSON.parse(process.argv[3]);

function objection(request) {
  if (!request.headers["user-agent"]) return 403;
  if (cert && request.socket.servername !== "localhost") return 421;
  if (!request.url.startsWith(`${prefix}/`) || request.url.includes("//")) return 404;
  return statuses.shift();
}

function passOnHttp(request, response) {
  const { method, headers } = request;
  const options = { method, headers, path: request.url.slice(prefix.length) };
  request.pipe(
    http.request(target, options, (reply) => {
      reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    }),
  );
}

function passOnGrpc(request, response) {
  const call = http2.connect(`http://${target.host}`).request(request.headers);
  call.on("response", ({ ":status": status, ...headers }) => response.writeHead(status, headers));
  call.on("trailers", (trailers) => response.addTrailers(trailers));
  request.pipe(call).pipe(response);
}

const isGrpc = target.protocol === "grpc:";

function serve(request, response) {
  const status = objection(request);
  if (!status) return (isGrpc ? passOnGrpc : passOnHttp)(request, response);
  request.resume().on("end", () => response.writeHead(status).end());
}

const gateway = cert
  ? https.createServer({ cert: fs.readFileSync(cert), key: fs.readFileSync(key) }, serve)
  : (isGrpc ? http2 : http).createServer(serve);
gateway.listen(0, "127.0.0.1", () => {
  const origin = cert ? "https://localhost" : `${target.protocol}//127.0.0.1`;
  console.log(`${origin}:${gateway.address().port}`);
});
