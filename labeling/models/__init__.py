from labeling.models.assessments import Assessment, Challenger, Checkpoint, Comparison
from labeling.models.campaigns import Campaign, Form, Kind, Membership, Recipe, Role, Wiki
from labeling.models.credentials import ApiToken, Invitation, SignInLink
from labeling.models.items import Edit, HiddenRevision, Item, ItemText, RevertPrior
from labeling.models.jobs import Job, JobData, JobPart, RequestLane
from labeling.models.labels import Assignment, Label
from labeling.models.rounds import QueueEntry, Round, RoundModel
from labeling.models.tasks import Import, LabelSource, Split, Task
from labeling.models.users import User

__all__ = [
    "ApiToken",
    "Assessment",
    "Assignment",
    "Campaign",
    "Challenger",
    "Checkpoint",
    "Comparison",
    "Edit",
    "Form",
    "HiddenRevision",
    "Import",
    "Invitation",
    "Item",
    "ItemText",
    "Job",
    "JobData",
    "JobPart",
    "Kind",
    "Label",
    "LabelSource",
    "Membership",
    "QueueEntry",
    "Recipe",
    "RequestLane",
    "RevertPrior",
    "Role",
    "Round",
    "RoundModel",
    "SignInLink",
    "Split",
    "Task",
    "User",
    "Wiki",
]
