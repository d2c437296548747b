import gzip

import pytest

from tests.support.client import Client

GZIP = {"Accept-Encoding": "gzip, deflate"}


@pytest.mark.parametrize("path", ["/static/css/page.css", "/rules", "/static/art/coast.svg"])
def test_text_is_packed_for_whoever_can_unpack_it(app, path):
    http = Client(app).http
    plain, packed = http.get(path), http.get(path, headers=GZIP)
    assert (plain.content_encoding, packed.content_encoding) == (None, "gzip")
    assert packed.content_length == len(packed.data) < len(plain.data) / 2
    assert len(gzip.decompress(packed.data)) == len(plain.data)
    assert "Accept-Encoding" in packed.vary


def test_a_packed_file_is_not_sent_again_and_a_part_of_one_is_sent_as_it_is(app):
    http, path = Client(app).http, "/static/css/page.css"
    tag = http.get(path, headers=GZIP).headers["ETag"]
    assert http.get(path, headers={**GZIP, "If-None-Match": tag}).status_code == 304
    part = http.get(path, headers={**GZIP, "Range": "bytes=0-999"})
    assert part.data == http.get(path).data[:1000]
