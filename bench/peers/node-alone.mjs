/** The floor under every HTTP server here: Node reads the JSON and writes a reply, with no protocol and no schema. */
export const nodeAlone = {
  name: 'Node alone, no MCP',
  folder: 'node-alone',
  packages: [],
  files: () => ({
    'http.mjs': `import http from 'node:http';
http.createServer((request, response) => {
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk)).on('end', () => {
    const { id, params: { name, arguments: input } } = JSON.parse(Buffer.concat(chunks));
    const result = { content: [{ type: 'text', text: name + ' ok ' + input?.query }], isError: input?.limit === 0 };
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });
}).listen(Number(process.env.PORT), '127.0.0.1');`,
  }),
  http: ['http.mjs'],
};
