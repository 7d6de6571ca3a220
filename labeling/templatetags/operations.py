from django import template

from labeling.operations.heartbeats import overdue_processes

register = template.Library()
register.simple_tag(overdue_processes)
