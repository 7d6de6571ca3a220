from django.urls import path

from labeling.web.form_editor import edit_form

urlpatterns = [path("campaigns/<int:campaign_id>/form/", edit_form, name="campaign-form")]
