from flask import Blueprint

blueprint = Blueprint("talk", __name__)
