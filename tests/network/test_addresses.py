"""Proxies, IPv6 and certificates. Every socket is on loopback, or is a stand-in."""

import datetime
import os
import socket
import ssl
from unittest.mock import MagicMock

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from hosts import Party

from cardlang.network import client_connection, links, server
from cardlang.network.links import Address
from cardlang.network.remote_table import RemoteTable
from cardlang.table.interface import Refused

PROXY = "http://proxy.invalid:3128"


@pytest.fixture
def join(monkeypatch):
    """Gives the proxy that was chosen for a host, and the complaint when nothing answers."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("https_proxy", PROXY)
    monkeypatch.setattr(client_connection, "connect", connect := MagicMock(side_effect=ConnectionRefusedError))

    def attempt(host):
        with pytest.raises(Refused) as refused:
            RemoteTable(f"http://{host}:7420/{'a' * 22}")
        return connect.call_args.kwargs["proxy"], str(refused.value)

    return attempt


@pytest.mark.parametrize(
    "host", ["192.168.1.20", "10.0.0.5", "100.101.1.2", "[fd12::5]", "anns-laptop", "Ann.local", "pc.home.arpa"]
)
def test_a_link_on_the_local_network_needs_no_proxy(host, join):
    proxy, complaint = join(host)
    assert proxy is None and "proxy" not in complaint


def test_a_proxy_that_was_used_is_named_and_can_be_left_out(join, monkeypatch):
    proxy, complaint = join("cards.example.org")
    assert proxy == PROXY and "add cards.example.org to NO_PROXY" in complaint
    monkeypatch.setenv("NO_PROXY", "cards.example.org")
    assert join("cards.example.org")[0] is None


@pytest.mark.parametrize(
    ("listen", "own_ipv6", "host"),
    [
        ("::", "fd12::5", "[fd12::5]"),
        ("::0", "fd12::5", "[fd12::5]"),
        ("::", "fe80::5", "192.168.1.20"),
        ("::", None, "192.168.1.20"),
        ("0.0.0.0", "fd12::5", "192.168.1.20"),
    ],
)
def test_links_name_an_address_that_is_listened_on(listen, own_ipv6, host, monkeypatch):
    def probe(family, kind):
        own, made = own_ipv6 if family == socket.AF_INET6 else "192.168.1.20", MagicMock()
        made.__enter__().getsockname.return_value = (own, 1)
        made.__enter__().connect.side_effect = None if own else OSError
        return made

    monkeypatch.setattr(links.socket, "socket", probe)
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: True)
    monkeypatch.setattr(socket, "create_server", create := MagicMock())
    assert Address(listen, 7420).origin == f"http://{host}:7420"
    server._listener(Address(listen, 7420))
    assert create.call_args.kwargs["dualstack_ipv6"] == (":" in listen)


def complaint_about(issued, trusted, folder):
    issued.private_key_and_cert_chain_pem.write_to_path(folder / "host.pem")
    trusted.cert_pem.write_to_path(folder / "trusted.pem")
    address = Address(port=0, cert=str(folder / "host.pem"))
    with Party("kuhn-poker", "human,random", address=address) as party, pytest.raises(Refused) as refused:
        party.guest(0, trusted=str(folder / "trusted.pem"))
    assert "--cert" not in str(refused.value)
    return str(refused.value)


def test_the_wrong_certificate_file_is_named(tmp_path):
    complaint = complaint_about(trustme.CA().issue_cert("127.0.0.1"), trustme.CA(), tmp_path)
    assert "trusted.pem does not vouch" in complaint


@pytest.mark.parametrize(
    ("name", "year", "cause"), [("other.invalid", 2999, "mismatch"), ("127.0.0.1", 2001, "expired")]
)
def test_an_unfit_certificate_must_be_made_again(name, year, cause, tmp_path):
    authority = trustme.CA()
    complaint = complaint_about(
        authority.issue_cert(name, not_after=datetime.datetime(year, 1, 1)), authority, tmp_path
    )
    assert cause in complaint and "make a new one" in complaint


def test_so_must_one_that_fails_the_strict_checks_of_python_3_13(tmp_path, monkeypatch):
    def strictly(certificate, trusting=client_connection._tls_context):
        context = trusting(certificate)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Ours")
    span = datetime.datetime(2000, 1, 1), datetime.datetime(2999, 1, 1)
    without_key_usage = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, *span)
        .add_extension(x509.BasicConstraints(ca=True, path_length=None), critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    authority = trustme.CA.from_pem(
        without_key_usage.public_bytes(pem),
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()),
    )
    monkeypatch.setattr(client_connection, "_tls_context", strictly)
    complaint = complaint_about(authority.issue_cert("127.0.0.1"), authority, tmp_path)
    assert "key usage" in complaint and "make a new one" in complaint
