"""A host of repositories' files on loopback, in place of GitHub's."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote


class Mirror(ThreadingHTTPServer):
    """`files` maps OWNER/REPO/COMMIT/PATH to bytes. `faults` maps one to the statuses that it first gets."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.faults, self.requests = {}, {}, []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        place = unquote(self.path[1:])
        if faults := self.server.faults.get(place):
            if status := faults.pop(0):  # otherwise it hangs up
                self.send_error(status)
        elif (content := self.server.files.get(place)) is None:
            self.send_error(404)
        else:
            self.send_response(200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass
