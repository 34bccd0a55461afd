"""A built site on loopback, under a sub-path and with the cache headers of GitHub Pages."""

import threading

from morale.site.serve import Handler, Server, compress


class Counting(Handler):
    def do_HEAD(self):
        body = super().do_HEAD()
        self.server.sent.append((self.path, len(body)))
        return body

    def end_headers(self):
        self.send_header("Vary", "Accept-Encoding")
        super().end_headers()

    def handle_one_request(self):
        # An open connection would outlive `stop`.
        super().handle_one_request()
        self.close_connection = True


class Hosted(Server):
    def __init__(self, files, port=0):
        super().__init__("127.0.0.1", port, Counting)
        self.sent = []
        self.publish(files)
        self.url = f"http://127.0.0.1:{self.server_port}/games/morale/"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def publish(self, files):
        for content in files.values():
            compress(content, 6)  # Ahead of time, as a real host has it.
        self.files = {f"games/morale/{name}": content for name, content in files.items()}

    def cache_control(self, name):
        return "max-age=600"

    def stop(self):
        self.shutdown()
        self.server_close()


def read_site(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()}
