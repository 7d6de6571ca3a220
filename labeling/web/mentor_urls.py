from django.urls import path

from labeling.web import mentors

urlpatterns = [
    path("campaigns/<int:campaign_id>/newcomers/", mentors.mentors, name="mentors"),
    path("campaigns/<int:campaign_id>/newcomers/<int:task_id>/", mentors.newcomer, name="newcomer"),
    path("campaigns/<int:campaign_id>/reception/", mentors.reception, name="reception"),
]
