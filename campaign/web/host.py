"""The host's page: accounts, campaigns, registration and password-reset links."""

from collections.abc import Sequence

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from campaign.services import house
from campaign.services.paging import Span
from campaign.web import addresses
from campaign.web.context import instance, person

blueprint = Blueprint("host", __name__, url_prefix="/host")

ON_A_PAGE = 20


@blueprint.get("")
def accounts() -> ResponseReturnValue:
    register = house.register(instance(), person(), _query())
    return _page("host/accounts.html", register, register.residents)


@blueprint.get("/campaigns")
def campaigns() -> ResponseReturnValue:
    register = house.register(instance(), person(), _query())
    return _page("host/campaigns.html", register, register.tables)


@blueprint.post("/registration")
def set_registration() -> ResponseReturnValue:
    is_open = request.form.get("registration") == "open"
    house.set_registration(instance(), person(), is_open=is_open)
    flash("Anyone can now make an account." if is_open else "Newcomers now need an invitation.")
    return redirect(url_for(".accounts"), 303)


@blueprint.post("/reset-link")
def reset_link() -> ResponseReturnValue:
    """The link is in this answer and nowhere else: only its digest is stored."""
    name, token = house.issue_reset(instance(), person(), request.form.get("account", ""))
    link = _to_pass_on(url_for("accounts.reset", token=token))
    is_local = not addresses.to_share(instance().config, request.host_url)
    return render_template(
        "host/reset_link.html", name=name, link=link, is_for_this_computer=is_local
    )


@blueprint.post("/role")
def set_role() -> ResponseReturnValue:
    mark, is_host = request.form.get("account", ""), request.form.get("role") == "host"
    name = house.set_host(instance(), person(), mark, is_host=is_host)
    flash(f"{name} is {'now' if is_host else 'no longer'} a host.")
    has_stepped_down = mark == person().mark and not is_host
    return redirect(url_for("accounts.account" if has_stepped_down else ".accounts"), 303)


@blueprint.app_template_global()
def sign_up_link() -> str:
    return _to_pass_on(url_for("accounts.sign_up"))


def _query() -> str:
    return request.args.get("q", "").strip()


def _page(template: str, register: house.Register, rows: Sequence[object]) -> str:
    span = Span.of(request.args.get("from", 1, type=int), len(rows), ON_A_PAGE)
    shown = rows[span.first - 1 : span.last]
    return render_template(template, register=register, rows=shown, span=span, query=_query())


def _to_pass_on(path: str) -> str:
    roots = addresses.to_share(instance().config, request.host_url)
    return (roots[0] if roots else request.host_url.rstrip("/")) + path
