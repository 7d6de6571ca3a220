from django.urls import path

from labeling.wikilabels import form_views

urlpatterns = [
    path("forms/", form_views.list_forms, name="wikilabels-forms"),
    path("forms/<str:name>/", form_views.show_form, name="wikilabels-form"),
]
