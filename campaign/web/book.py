from flask import Blueprint

blueprint = Blueprint("book", __name__)
