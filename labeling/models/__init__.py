from labeling.models.assessments import Assessment, Challenger, Checkpoint, Comparison
from labeling.models.campaigns import Campaign, Form, Kind, Membership, Recipe, Role, Wiki
from labeling.models.changes import Change
from labeling.models.chores import Chore
from labeling.models.credentials import ApiToken, Invitation, ReadKey, SignInLink
from labeling.models.items import Edit, HiddenRevision, Item, ItemText, RevertPrior
from labeling.models.jobs import Heartbeat, Job, JobData, JobPart, RequestLane
from labeling.models.labels import Assignment, Label, Remark
from labeling.models.lexicons import Lexicon
from labeling.models.messages import ColdStart, Message
from labeling.models.newcomers import Newcomer
from labeling.models.originals import OriginalCampaign, OriginalTask
from labeling.models.pages import Page, Part
from labeling.models.predictions import BetaFit, Prediction, Summary
from labeling.models.rounds import QueueEntry, Round, RoundModel
from labeling.models.tasks import Import, LabelSource, Split, Task
from labeling.models.users import SignInFailure, User

__all__ = [
    "ApiToken",
    "Assessment",
    "Assignment",
    "BetaFit",
    "Campaign",
    "Challenger",
    "Change",
    "Checkpoint",
    "Chore",
    "ColdStart",
    "Comparison",
    "Edit",
    "Form",
    "Heartbeat",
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
    "Lexicon",
    "Membership",
    "Message",
    "Newcomer",
    "OriginalCampaign",
    "OriginalTask",
    "Page",
    "Part",
    "Prediction",
    "QueueEntry",
    "ReadKey",
    "Recipe",
    "Remark",
    "RequestLane",
    "RevertPrior",
    "Role",
    "Round",
    "RoundModel",
    "SignInFailure",
    "SignInLink",
    "Split",
    "Summary",
    "Task",
    "User",
    "Wiki",
]
