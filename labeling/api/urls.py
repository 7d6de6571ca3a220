from django.urls import path

from labeling.api.views import ExportView, JobsView, JobView

urlpatterns = [
    path("campaigns/<int:campaign_id>/export/", ExportView.as_view(), name="export"),
    path("campaigns/<int:campaign_id>/jobs/", JobsView.as_view(), name="api-jobs"),
    path("campaigns/<int:campaign_id>/jobs/<int:job_id>/", JobView.as_view(), name="api-job"),
]
