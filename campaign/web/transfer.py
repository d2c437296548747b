"""Taking a campaign away as a file, and bringing one in."""

from flask import Blueprint

blueprint = Blueprint("transfer", __name__)
