"""The host's page."""

from flask import Blueprint

blueprint = Blueprint("host", __name__)
