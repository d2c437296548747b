"""Taking a campaign away as a file, and bringing one in."""

import tempfile
from contextlib import ExitStack

import wtforms
from flask import Blueprint, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from campaign.services import company
from campaign.services.errors import Invalid
from campaign.services.transfer import exporting, importing, reading, unpacking
from campaign.web import forms
from campaign.web.context import IN_CAMPAIGN, instance, person, visit
from campaign.web.uploads import takes_upload

blueprint = Blueprint("transfer", __name__)

KEPT_IN_MEMORY = 10_000_000


class ImportForm(forms.Form):
    file = wtforms.FileField(
        "The campaign’s file",
        description=f"Its name ends in .json. Up to {unpacking.MOST_BYTES // 1_000_000} MB.",
        render_kw={
            "accept": ".json,application/json",
            "data-most-bytes": unpacking.MOST_BYTES,
            "data-too-large": unpacking.TOO_LARGE,
        },
    )


@blueprint.get(f"{IN_CAMPAIGN}/export")
def export() -> ResponseReturnValue:
    return render_template("transfer/export.html", company=company.load(visit()))


@blueprint.get(f"{IN_CAMPAIGN}/export.json")
def download() -> ResponseReturnValue:
    """Written out first, so that a slow download holds no snapshot of the database open."""
    with ExitStack() as unless_sent:
        file = unless_sent.enter_context(tempfile.SpooledTemporaryFile(KEPT_IN_MEMORY))
        written = exporting.for_member(visit(), file)
        size = file.tell()
        file.seek(0)
        response = send_file(file, "application/json", True, written.file_name, conditional=False)
        unless_sent.pop_all()
    if written.is_beyond_import:
        flash(exporting.BEYOND_IMPORT)
    response.content_length = size  # By which a browser knows a download that was cut short.
    response.cache_control.no_store = True
    return response


@blueprint.route("/campaigns/import", methods=["GET", "POST"])
@takes_upload(unpacking.MOST_BYTES)
def import_campaign() -> ResponseReturnValue:
    form = ImportForm.for_request()
    if form.is_valid_post():
        with form.showing_refusals():
            if not (file := request.files.get("file")):
                raise Invalid("file", "Choose a file first.")
            checked = reading.read(file.stream)
            campaign_id = importing.for_person(instance(), person(), checked, form.one_use_key)
            flash("The campaign is here, just as it was left.")
            people = url_for("people.index", campaign_id=campaign_id, _anchor="awaited")
            return redirect(people, 303)
    return form.page("transfer/import.html")
