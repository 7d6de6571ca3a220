from django.urls import include, path

from labeling.api import campaigns, docs, exports, jobs, mentors, people, reviews, samples, tasks

of_a_campaign = [
    path("", campaigns.CampaignView.as_view(), name="api-campaign"),
    path("settings/", campaigns.SettingsView.as_view(), name="api-settings"),
    path("status/", campaigns.StatusView.as_view(), name="api-status"),
    path("clone/", campaigns.CloneView.as_view(), name="api-clone"),
    path("log/", campaigns.LogView.as_view(), name="api-log"),
    path("sample/", samples.SampleView.as_view(), name="api-sample"),
    path("jobs/", jobs.JobsView.as_view(), name="api-jobs"),
    path("jobs/<int:job_id>/", jobs.JobView.as_view(), name="api-job"),
    path("members/", people.MembersView.as_view(), name="api-members"),
    path("members/<int:member_id>/", people.OneMemberView.as_view(), name="api-member"),
    path("invitations/", people.InvitationsView.as_view(), name="api-invitations"),
    path(
        "invitations/<int:invitation_id>/", people.InvitationView.as_view(), name="api-invitation"
    ),
    path("reviews/", reviews.ReviewsView.as_view(), name="api-reviews"),
    path("tasks/<int:task_id>/decision/", reviews.DecisionView.as_view(), name="api-decision"),
    path("tasks/next/", tasks.NextView.as_view(), name="api-next"),
    path("tasks/<int:task_id>/label/", tasks.LabelView.as_view(), name="api-label"),
    path("tasks/<int:task_id>/skip/", tasks.SkipView.as_view(), name="api-skip"),
    path("patrol/", tasks.PatrolView.as_view(), name="api-patrol"),
    path("newcomers/", mentors.NewcomersView.as_view(), name="api-newcomers"),
    path("reception/", mentors.ReceptionView.as_view(), name="api-reception"),
    path("export/", exports.ExportView.as_view(), name="export"),
]
urlpatterns = [
    path("", docs.page, name="api-docs"),
    path("schema/", docs.SchemaView.as_view(), name="api-schema"),
    path("wikis/", campaigns.WikisView.as_view(), name="api-wikis"),
    path("campaigns/", campaigns.CampaignsView.as_view(), name="api-campaigns"),
    path("campaigns/<int:campaign_id>/", include(of_a_campaign)),
]
