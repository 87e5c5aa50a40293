// Preloaded into a server that would listen on every interface at a fixed port. It reports the port it gets instead.
const { Server } = require('node:net');

// oxlint-disable-next-line typescript/unbound-method
const { listen } = Server.prototype;
Server.prototype.listen = function () {
  return listen.call(this, 0, '127.0.0.1', () => process.send(this.address().port));
};
