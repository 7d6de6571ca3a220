from django import template

from labeling.operations.heartbeats import silent_processes

register = template.Library()
register.simple_tag(silent_processes)
