"""While a draft is being emptied, each of its pages is the same page, which waits."""

from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from labeling.models.campaigns import BeingEmptied
from labeling.web.access import Request


class EmptyingMiddleware(MiddlewareMixin):
    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if not isinstance(error, BeingEmptied):
            return None
        if request.htmx:
            return HttpResponse(status=HTTPStatus.NO_CONTENT)
        member = error.member or request.member
        context = {"why": error, "member": member, "campaign": member.campaign}
        return render(request, "setup/emptying.html", context, status=HTTPStatus.CONFLICT)
